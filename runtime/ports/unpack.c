/* tendril.wasm is this, and holds the runtime's own module. A server's gzip would leave that over a
 * quarter larger. */

#include <LzmaDec.c>

static const Byte kPacked[] = {
#embed "core.wasm.lzma"
};
enum { kHeaderBytes = LZMA_PROPS_SIZE + 8 };

static Byte module[4 << 20];
static CLzmaProb probabilities[1 << 14];

static void* take(void* self, size_t size) {
  return size <= sizeof probabilities ? probabilities : NULL;
}
static void give_back(void* self, void* memory) {}

__attribute__((export_name("address"))) const Byte* address(void) { return module; }

/* Returns its size, or 0. */
__attribute__((export_name("unpack"))) size_t unpack(void) {
  size_t size = sizeof module;
  size_t packed_size = sizeof kPacked - kHeaderBytes;
  ISzAlloc allocator = {take, give_back};
  ELzmaStatus status;
  LzmaDecode(module, &size, kPacked + kHeaderBytes, &packed_size, kPacked, LZMA_PROPS_SIZE,
             LZMA_FINISH_ANY, &status, &allocator);
  return status == LZMA_STATUS_FINISHED_WITH_MARK ? size : 0;
}
