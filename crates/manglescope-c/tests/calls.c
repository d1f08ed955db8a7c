// scripts/test_packages.py builds this against each library.

#include <assert.h>
#include <manglescope.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static char *out;

static void expect(ManglescopeStatus status, ManglescopeStatus wanted, const char *part) {
  if (status != wanted || !strstr(out, part)) fprintf(stderr, "status %d: %.500s\n", status, out);
  assert(status == wanted && strstr(out, part));
  manglescope_free(out);
}

static void *nest(void *unused) {
  static char symbol[2000] = "_Z1f", source[2000] = "int ";
  for (int level = 0; level < 500; level++) strcat(symbol, "PF"), strcat(source, "(");
  strcat(symbol, "v");
  strcat(source, "f(int)");
  for (int level = 0; level < 240; level++) strcat(symbol, "vE");
  for (int level = 0; level < 500; level++) strcat(source, ")");
  strcat(source, ";");
  expect(manglescope_demangle(symbol, &out), MANGLESCOPE_STATUS_BAD_INPUT, "expected");
  expect(manglescope_mangle(source, NULL, NULL, &out), MANGLESCOPE_STATUS_OK, "_Z1fi");
  return unused;
}

int main(void) {
  const ManglescopeStatus ok = MANGLESCOPE_STATUS_OK, usage = MANGLESCOPE_STATUS_BAD_USAGE;
  expect(manglescope_mangle("void f(int), g();", NULL, NULL, &out), ok, "_Z1fi\n_Z1gv");
  expect(manglescope_mangle("void f(int);", "x86_64-pc-windows-msvc", "c++", &out), ok, "?f@@YAXH@Z");
  expect(manglescope_mangle("void f(Pump);", NULL, NULL, &out), MANGLESCOPE_STATUS_GUESSED, "_Z1f4Pump");
  expect(manglescope_mangle("void f(int,,);", NULL, NULL, &out), MANGLESCOPE_STATUS_BAD_INPUT, "at byte 11");
  expect(manglescope_mangle("void f();", "pdp11", NULL, &out), usage, "unknown target `pdp11`");
  expect(manglescope_demangle("_ZN4farm4tillEid", &out), ok, "farm::till(int, double)");
  expect(manglescope_demangle("_ZN4farm9till", &out), MANGLESCOPE_STATUS_BAD_INPUT, "at byte 8");
  expect(manglescope_demangle(NULL, &out), usage, "null");
  expect(manglescope_demangle("_Z1\xff", &out), usage, "UTF-8");
  assert(manglescope_demangle("_Z1fi", NULL) == usage);
  manglescope_free(NULL);

  const char *listing = "00001000 T _Z4seekx\n00001010 T _Z4stopv\n";
  const ManglescopeFile file = {"farm.txt", (const uint8_t *)listing, strlen(listing)};
  const char *log = "{\"input\": \"undefined reference to `seek(long)'\"}";
  expect(manglescope_call("why", log, &file, 1, &out), ok, "\"causes\":[\"int64\"");
  expect(manglescope_call("why", log, NULL, 1, &out), usage, "\"fault\":\"usage\"");
  expect(manglescope_call("explain", "{\"input\": \"_Z1fi\"}", NULL, 0, &out), ok, "\"text\":\"f(int)\"");

  // Far less stack than deep input needs.
  pthread_attr_t small;
  pthread_t thread;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 128 << 10);
  assert(pthread_create(&thread, &small, nest, NULL) == 0 && pthread_join(thread, NULL) == 0);

  puts(manglescope_version());
}
