/* These stand in for the C library's, which would bring its printing of floats and its error texts.
 * There is no terminal to print to, and only whole numbers are formatted this way. */

#include <stdarg.h>
#include <stddef.h>

int vsniprintf(char* text, size_t size, const char* format, va_list values);

int snprintf(char* text, size_t size, const char* format, ...) {
  va_list values;
  va_start(values, format);
  const int length = vsniprintf(text, size, format, values);
  va_end(values);
  return length;
}

_Noreturn void abort_message(const char* format, ...) { __builtin_trap(); }

char* strerror(int number) { return "system error"; }
