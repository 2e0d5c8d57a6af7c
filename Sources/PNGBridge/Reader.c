#include "PNGBridge.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { longestMessage = 160, opaque = 0xFFFF };

struct BridgeReader {
  png_structp png;
  png_infop info;
  const uint8_t *next;
  size_t remaining;
  char error[longestMessage];
};

static void fail(png_structp png, png_const_charp message) {
  BridgeReader *reader = png_get_error_ptr(png);
  snprintf(reader->error, sizeof reader->error, "%s", message);
  png_longjmp(png, 1);
}

// By default, libpng prints its warnings.
static void ignoreWarning(png_structp png, png_const_charp message) {
  (void)png;
  (void)message;
}

static void supplyBytes(png_structp png, png_bytep destination, size_t count) {
  BridgeReader *reader = png_get_io_ptr(png);
  if (count > reader->remaining) {
    png_error(png, "it is cut off");
  }
  memcpy(destination, reader->next, count);
  reader->next += count;
  reader->remaining -= count;
}

BridgeReader *bridgeOpenReader(const uint8_t *bytes, size_t count) {
  BridgeReader *reader = calloc(1, sizeof *reader);
  if (reader == NULL) {
    return NULL;
  }
  reader->next = bytes;
  reader->remaining = count;
  reader->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, reader, fail, ignoreWarning);
  reader->info = png_create_info_struct(reader->png);
  if (reader->info == NULL) {
    bridgeCloseReader(reader);
    return NULL;
  }
  png_set_read_fn(reader->png, reader, supplyBytes);
  return reader;
}

bool bridgeReadHeader(BridgeReader *reader, BridgeHeader *header) {
  png_structp png = reader->png;
  if (setjmp(png_jmpbuf(png))) {
    return false;
  }
  // Samples are wanted as they are stored, so no chunk counts but the palette, its transparency and the profile.
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "iCCP", 1);
#ifdef PNG_IGNORE_ADLER32
  // Each chunk's own checksum finds the same damage, from far fewer bytes.
  png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
  png_read_info(png, reader->info);
  header->width = png_get_image_width(png, reader->info);
  header->height = png_get_image_height(png, reader->info);
  header->hasWideSamples = png_get_bit_depth(png, reader->info) == 16;
  header->isGrey = (png_get_color_type(png, reader->info) & PNG_COLOR_MASK_COLOR) == 0;
  header->isInterlaced = png_get_interlace_type(png, reader->info) != PNG_INTERLACE_NONE;
  return true;
}

const uint8_t *bridgeProfile(const BridgeReader *reader, size_t *count) {
  png_charp name;
  int compression;
  png_bytep profile = NULL;
  png_uint_32 length = 0;
  png_get_iCCP(reader->png, reader->info, &name, &compression, &profile, &length);
  *count = length;
  return profile;
}

bool bridgeStartRows(BridgeReader *reader, bool wantsWideSamples, int *passCount) {
  png_structp png = reader->png;
  if (setjmp(png_jmpbuf(png))) {
    return false;
  }
  png_set_expand(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, opaque, PNG_FILLER_AFTER);
  if (wantsWideSamples) {
    png_set_expand_16(png);
  } else {
    png_set_strip_16(png);
  }
  *passCount = png_set_interlace_handling(png);
  png_read_update_info(png, reader->info);
  size_t bytesPerPixel = wantsWideSamples ? 8 : 4;
  if (png_get_rowbytes(png, reader->info) != png_get_image_width(png, reader->info) * bytesPerPixel) {
    png_error(png, "its pixels have an unknown layout");
  }
  return true;
}

bool bridgeReadRow(BridgeReader *reader, uint8_t *row) {
  if (setjmp(png_jmpbuf(reader->png))) {
    return false;
  }
  png_read_row(reader->png, row, NULL);
  return true;
}

bool bridgeReadEnd(BridgeReader *reader) {
  if (setjmp(png_jmpbuf(reader->png))) {
    return false;
  }
  png_read_end(reader->png, NULL);
  return true;
}

const char *bridgeReaderError(const BridgeReader *reader) { return reader->error; }

void bridgeCloseReader(BridgeReader *reader) {
  png_destroy_read_struct(&reader->png, &reader->info, NULL);
  free(reader);
}
