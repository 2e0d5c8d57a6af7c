// libpng reports an error with `longjmp`, which Swift cannot survive. These functions catch it and return false.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
// Swift takes `memcmp` from here, so that it need not name one system's C library.
#include <string.h>

typedef struct BridgeReader BridgeReader;

typedef struct {
  uint32_t width;
  uint32_t height;
  bool hasWideSamples;
  bool isGrey;
  bool isInterlaced;
} BridgeHeader;

/// `bytes` must outlive the reader. NULL if there is no memory.
BridgeReader *bridgeOpenReader(const uint8_t *bytes, size_t count);
bool bridgeReadHeader(BridgeReader *reader, BridgeHeader *header);
/// The ICC profile, which lives as long as the reader. NULL if the file has none, or a damaged one.
const uint8_t *bridgeProfile(const BridgeReader *reader, size_t *count);
/// From here on, rows come as red, green, blue and alpha. Wide samples have 16 bits, the high byte first.
bool bridgeStartRows(BridgeReader *reader, bool wantsWideSamples, int *passCount);
/// With NULL, the row is passed over.
bool bridgeReadRow(BridgeReader *reader, uint8_t *row);
/// Checks the rest of the file.
bool bridgeReadEnd(BridgeReader *reader);
/// Why the last call returned false.
const char *bridgeReaderError(const BridgeReader *reader);
void bridgeCloseReader(BridgeReader *reader);

typedef struct BridgeWriter BridgeWriter;

/// Its rows have four bytes for each pixel. NULL on failure.
BridgeWriter *bridgeOpenColourWriter(uint32_t width, uint32_t height);
/// Its rows have one byte for each pixel: 0 is clear, and 1 has this colour. NULL on failure.
BridgeWriter *bridgeOpenMaskWriter(uint32_t width, uint32_t height, uint8_t red, uint8_t green, uint8_t blue);
bool bridgeWriteRow(BridgeWriter *writer, const uint8_t *row);
/// The file, which lives as long as the writer. NULL on failure.
const uint8_t *bridgeFinishWriting(BridgeWriter *writer, size_t *count);
void bridgeCloseWriter(BridgeWriter *writer);
