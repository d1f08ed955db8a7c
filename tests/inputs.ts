// Large inputs, shared by the tests and the measurements.

const parameters = ["const std::string& name", "std::vector<int> values", "const std::map<std::string, double>& weights", "std::unique_ptr<Item> item", "std::function<void(int)> done", "std::size_t count", "std::optional<Item*> parent"];

/** A header of this many lines, whose functions take standard library types. */
export function header(lines: number): string {
  const start = ["functional", "map", "memory", "optional", "string", "vector"].map((name) => `#include <${name}>`).concat("namespace shop {", "struct Item {};");
  const functions = Array.from({ length: lines - start.length - 1 }, (_, index) => `void handle${index}(${parameters[index % 7]}, ${parameters[(index + 1 + (index % 5)) % 7]}) {}`);
  return [...start, ...functions, "}"].join("\n");
}

/** A valid symbol of about this many bytes. */
export function longSymbol(bytes: number): string {
  return `_Z1f${Array.from({ length: bytes / 10 }, (_, index) => `P8T${String(index).padStart(7, "0")}`).join("")}`;
}

/** A log of about this many bytes, in lines of 100 with one symbol each. */
export function log(bytes: number): string {
  const line = (index: number) => `main.o: undefined reference to \`_ZN4shop8f${String(index).padStart(7, "0")}ERKSt6vectorIiSaIiEE'`.padEnd(99);
  return Array.from({ length: bytes / 100 }, (_, index) => line(index)).join("\n");
}

/** Inputs that nest this many levels deep, of each kind. */
export const nested: Record<string, (levels: number) => string> = {
  "an Itanium symbol": (levels) => `_Z1f${"P".repeat(levels)}i`,
  "an MSVC symbol": (levels) => `?f@@YAX${"PEA".repeat(levels)}H@Z`,
  pointers: (levels) => `void f(int${"*".repeat(levels)});`,
  namespaces: (levels) => `${"namespace n {".repeat(levels)} void f(); ${"}".repeat(levels)}`,
  "templates in an Itanium symbol": (levels) => `_Z1f${"1AI".repeat(levels)}i${"E".repeat(levels)}`,
  "templates in an MSVC symbol": (levels) => `?f@@YAX${"U?$A@".repeat(levels)}H${"@@".repeat(levels)}@Z`,
  "function pointers": (levels) => `void f(${"void(*)(".repeat(levels)}int${")".repeat(levels)});`,
  parentheses: (levels) => `template <int> struct A; void f(A<${"(".repeat(levels)}1${")".repeat(levels)}>);`,
  templates: (levels) => `template <class> struct A; void f(${"A<".repeat(levels)}int${">".repeat(levels)});`,
  classes: (levels) => `${"struct A { struct B {".repeat(levels / 2)} void f(); ${"};".repeat(levels)}`,
  "lambdas, which count twice": (levels) => `inline void f() { ${"[] {".repeat(levels / 2)} ${"};".repeat(levels / 2)} }`,
  "recursive typedefs": (levels) => `template <int N> struct A { using t = typename A<N - 1>::t; }; template <> struct A<0> { using t = int; }; void f(A<${levels}>::t);`,
  "recursive constants": (levels) => `template <int N> constexpr int v = v<N - 1> + 1; template <> constexpr int v<0> = 0; void f(char (&)[v<${levels}>]);`,
  "recursive bases": (levels) => `template <int N> struct A : A<N - 1> {}; template <> struct A<0> { using t = int; }; void f(A<${levels}>::t);`,
  "recursive calls, which take more steps": (levels) => `constexpr int n(int i) { if (i) { return 1 + n(i - 1); } return 0; } void f(char (&)[n(${levels / 5})]);`,
};

/** A symbol in which each parameter is a pair of the one before, so that its text doubles with each. */
export function doubling(levels: number): string {
  const lasts = Array.from({ length: levels }, (_, index) => `S${index.toString(36).toUpperCase()}_`);
  return `_Z1f1PIiiE${lasts.map((last) => `S_I${last}${last}E`).join("")}`;
}
