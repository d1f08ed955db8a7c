// What a compiler's front end does before it emits a call to an OpenCL built-in, with no Clang.

#include <manglescope.h>

#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

std::string opencl_symbol(const std::string& prototype, const std::string& triple) {
  char* out = nullptr;
  const auto status = manglescope_mangle(prototype.c_str(), triple.c_str(), "opencl", &out);
  const std::unique_ptr<char, decltype(&manglescope_free)> text(out, manglescope_free);
  if (status == MANGLESCOPE_STATUS_GUESSED) throw std::runtime_error("undeclared name in " + prototype);
  if (status != MANGLESCOPE_STATUS_OK) throw std::runtime_error(text.get());
  return text.get();
}

int main() {
  const auto symbol = opencl_symbol("size_t get_global_id(uint dimension);", "spir64");
  std::cout << "declare spir_func i64 @" << symbol << "(i32)\n";
}
