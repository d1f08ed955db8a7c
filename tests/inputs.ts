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
