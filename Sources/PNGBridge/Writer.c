#include "PNGBridge.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

// What is written is shown once or cached, so time matters more than size.
// A row of an interface mostly repeats the one above, which zlib's strategy for runs, `Z_RLE`, finds at little cost.
enum { fastCompression = 1, runsOnly = 3 };

struct BridgeWriter {
  png_structp png;
  png_infop info;
  uint8_t *bytes;
  size_t count;
  size_t capacity;
};

static void fail(png_structp png, png_const_charp message) {
  (void)message;
  png_longjmp(png, 1);
}

static void keepBytes(png_structp png, png_bytep bytes, size_t count) {
  BridgeWriter *writer = png_get_io_ptr(png);
  if (count > writer->capacity - writer->count) {
    size_t capacity = 2 * (writer->count + count);
    uint8_t *grown = realloc(writer->bytes, capacity);
    if (grown == NULL) {
      png_error(png, "there is no memory");
    }
    writer->bytes = grown;
    writer->capacity = capacity;
  }
  memcpy(writer->bytes + writer->count, bytes, count);
  writer->count += count;
}

static void flushNothing(png_structp png) { (void)png; }

// `maskColour` is NULL for a picture in full colour.
static bool writeHeader(BridgeWriter *writer, uint32_t width, uint32_t height, const png_color *maskColour) {
  png_structp png = writer->png;
  if (setjmp(png_jmpbuf(png))) {
    return false;
  }
  png_set_write_fn(png, writer, keepBytes, flushNothing);
  png_set_compression_level(png, fastCompression);
  if (maskColour == NULL) {
    png_set_IHDR(png, writer->info, width, height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, 0, 0);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_strategy(png, runsOnly);
  } else {
    const png_color palette[] = {{0, 0, 0}, *maskColour};
    const png_byte clear = 0;
    png_set_IHDR(png, writer->info, width, height, 1, PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, 0, 0);
    png_set_PLTE(png, writer->info, palette, 2);
    png_set_tRNS(png, writer->info, &clear, 1, NULL);
  }
  png_write_info(png, writer->info);
  png_set_packing(png);
  return true;
}

static BridgeWriter *openWriter(uint32_t width, uint32_t height, const png_color *maskColour) {
  BridgeWriter *writer = calloc(1, sizeof *writer);
  if (writer == NULL) {
    return NULL;
  }
  writer->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, fail, NULL);
  writer->info = png_create_info_struct(writer->png);
  if (writer->info == NULL || !writeHeader(writer, width, height, maskColour)) {
    bridgeCloseWriter(writer);
    return NULL;
  }
  return writer;
}

BridgeWriter *bridgeOpenColourWriter(uint32_t width, uint32_t height) { return openWriter(width, height, NULL); }

BridgeWriter *bridgeOpenMaskWriter(uint32_t width, uint32_t height, uint8_t red, uint8_t green, uint8_t blue) {
  const png_color colour = {red, green, blue};
  return openWriter(width, height, &colour);
}

bool bridgeWriteRow(BridgeWriter *writer, const uint8_t *row) {
  if (setjmp(png_jmpbuf(writer->png))) {
    return false;
  }
  png_write_row(writer->png, row);
  return true;
}

const uint8_t *bridgeFinishWriting(BridgeWriter *writer, size_t *count) {
  if (setjmp(png_jmpbuf(writer->png))) {
    return NULL;
  }
  png_write_end(writer->png, NULL);
  *count = writer->count;
  return writer->bytes;
}

void bridgeCloseWriter(BridgeWriter *writer) {
  png_destroy_write_struct(&writer->png, &writer->info);
  free(writer->bytes);
  free(writer);
}
