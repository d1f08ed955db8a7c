import { execFileSync } from "node:child_process";
import { expect, test } from "./page";

/** An ELF object, as a newer ABI's library would have it. */
function library(): number[] {
  const source = `
    namespace std { inline namespace __cxx11 { template <class, class, class> class basic_string; }
      template <class> struct char_traits; template <class> class allocator;
      using string = basic_string<char, char_traits<char>, allocator<char>>; }
    namespace doc { struct Value { void set(const std::string&); int size() const; };
      void Value::set(const std::string&) {} int Value::size() const { return 0; }
      void save(const std::string&) {} }
    extern "C" void doc_open() {}`;
  return [...execFileSync("clang-22", ["--target=x86_64-linux-gnu", "-xc++", "-c", "-o-", "-"], { input: source })];
}

const log = `/usr/bin/ld: m.o: in function \`main':
m.cpp:(.text+0x1f): undefined reference to \`doc::Value::set(std::string const&)'
m.cpp:(.text+0x2c): undefined reference to \`doc::save(std::string const&)'
collect2: error: ld returned 1 exit status`;

test("a log gets a verdict, a library settles it, and a name opens its Diff @main", async ({ app, page }) => {
  await app.open({ in: log });
  await expect(page.getByTestId("link-verdict")).toContainText("2 names are missing, all with one likely cause");
  await expect(page.getByTestId("wanted")).toBeVisible();
  await expect(app.msvc).toHaveCount(0);
  await app.dropFiles({ "doc.o": library() }, page.getByTestId("link-verdict"));
  await expect(page.getByTestId("link-verdict")).toContainText("-D_GLIBCXX_USE_CXX11_ABI=1, as doc.o was built");
  await expect(app.input).toHaveValue(log);
  await app.button("Diff").last().click();
  await expect(page.getByTestId("side-a")).toContainText("_ZN3doc4saveERKSs");
  await page.goBack();
  await expect(page.getByTestId("link-verdict")).toContainText("doc.o");
  await app.button("Tree").last().click();
  await expect(app.itanium).toHaveText("_ZN3doc4saveERKSs");
});

test("a UTF-16 log and a library can be dropped together", async ({ app, page }) => {
  await app.open();
  await app.dropFiles({ "doc.o": library(), "link.log": [...Buffer.from(`\uFEFF${log}`, "utf16le")] });
  await expect(page.getByTestId("link-verdict")).toContainText("as doc.o was built");
  await expect(app.input).toHaveValue(log);
});

test("a binary dropped alone is browsed by scope and searched", async ({ app, page }) => {
  await app.open({ in: "void f();" });
  await app.dropFiles({ "doc.o": library() });
  await expect(page.getByTestId("file-facts")).toContainText("ELF object file for x86-64");
  await expect(page.getByTestId("file-facts")).toContainText("__cxx11");
  await expect(page.getByTestId("listed")).toHaveText(["doc_open"]);
  await page.getByTestId("scopes").getByRole("button", { name: "doc" }).click();
  await page.getByTestId("scopes").getByRole("button", { name: "Value" }).click();
  await expect(page.getByTestId("listed")).toHaveCount(2);
  await page.getByRole("textbox", { name: "Search the symbols" }).fill("SIZE");
  await expect(page.getByTestId("listed")).toHaveCount(1);
  await page.getByTestId("listed").click();
  await expect(app.itanium).toHaveText("_ZNK3doc5Value4sizeEv");
  await app.button("Close").click();
  await expect(app.itanium).toHaveText("_Z1fv");
});

test("a damaged file is named, and the text stays", async ({ app, page }) => {
  await app.open({ in: "void f();" });
  await app.dropFiles({ "doc.o": library().slice(0, 200) });
  await expect(page.getByTestId("file")).toContainText("doc.o is damaged or cut short");
  await expect(app.itanium).toHaveText("_Z1fv");
  await app.button("Remove doc.o").click();
  await expect(page.getByTestId("file")).toHaveCount(0);
});

test("Diff takes a binary as B, and any name of a log as A", async ({ app, page }) => {
  await app.open({ view: "diff", a: log, b: "_Z1fv" });
  await app.dropFiles({ "doc.o": library() }, page.getByTestId("diff-b"));
  await expect(page.getByTestId("side-b")).toContainText("doc::Value::set");
  await page.getByRole("spinbutton", { name: "Name of the log" }).fill("2");
  await expect(page.getByTestId("side-b")).toContainText("doc::save");
  await app.button("Explain them all").click();
  await expect(page.getByTestId("link-verdict")).toContainText("as doc.o was built");
});

test("Diff does not take Explore's language", async ({ app, page }) => {
  await app.open({ lang: "numba", a: "seek(long)", b: "_Z4seekl" });
  await app.show("Diff");
  await expect(page.getByTestId("match")).toBeVisible();
  await page.reload();
  await expect(page.getByTestId("match")).toBeVisible();
});

test("a Rust symbol is not taken for C++", async ({ app, page }) => {
  await app.open({ in: "_ZN4loom4wind17hca1a18720317b3aaE" });
  await expect(app.demangled).toHaveText("loom::wind::hca1a18720317b3aa");
  await expect(page.getByText("Rust borrows the shape")).toBeVisible();
  await expect(app.msvc).toHaveCount(0);
});

test("the verdict and the symbols of a file are accessible", async ({ app, page }) => {
  await app.open({ in: `${log}\nm.cpp:(.text+0x40): undefined reference to \`vtable for Shape'` });
  await app.dropFiles({ "doc.o": library() });
  await expect(app.button("Diff")).toHaveCount(2);
  await app.expectAccessible();
  await app.button("Symbols").click();
  await expect(page.getByTestId("listed")).toHaveCount(1);
  await app.expectAccessible();
});
