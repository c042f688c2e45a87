#pragma once

#include <csetjmp>
#include <cstdio>
// jpeglib.h needs FILE and size_t.
#include <jpeglib.h>

namespace tendril::raster {

// Turns libjpeg's errors, which would end the process, into a result.
struct JpegErrors : jpeg_error_mgr {
  JpegErrors() {
    jpeg_std_error(this);
    error_exit = [](j_common_ptr codec) {
      auto& self = *static_cast<JpegErrors*>(codec->err);
      self.format_message(codec, self.message);
      std::longjmp(self.escape, 1);
    };
  }

  // A failure leaves `calls` by longjmp, so it may own nothing that needs destroying.
  template <typename Calls>
  bool succeeds(const Calls& calls) {
    if (setjmp(escape) != 0) return false;
    calls();
    return true;
  }

  std::jmp_buf escape{};
  char message[JMSG_LENGTH_MAX] = {};
};

}  // namespace tendril::raster
