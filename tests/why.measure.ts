// Times the page on the library of docs/why.md. Run it on a release build, on a quiet machine.

import { execFileSync } from "node:child_process";
import { expect, test } from "./page";
import { longTasks } from "./tasks";

const library = process.env.LIBRARY ?? "/usr/lib/llvm-22/lib/libLLVM.so";

test("500 missing names against a large library", async ({ app, page }) => {
  const listing = execFileSync("nm", ["-DC", library], { encoding: "utf8", maxBuffer: 1 << 28 });
  const names = [...listing.matchAll(/ T (.*std::__cxx11::.*?)(@.*)?$/gm)].slice(0, 500);
  await app.open({ in: "" });
  await app.drop(names.map(([, name = ""]) => `m.o: undefined reference to \`${name.replaceAll("__cxx11::", "")}'`).join("\n"));
  await expect(page.getByTestId("link-verdict")).toBeVisible();
  const longestTask = await longTasks(page);
  const time = async (what: string, act: () => Promise<void>) => {
    const start = performance.now();
    await act();
    console.log(`${what}: ${(performance.now() - start).toFixed(0)} ms, ${await longestTask()}`);
  };
  await time("reading it, and the verdict", async () => {
    await page.getByTestId("add-files").setInputFiles(library);
    await page.getByText("was built").first().waitFor();
  });
  await time("its symbols", async () => {
    await app.button("Symbols").click();
    await page.getByTestId("file-facts").waitFor();
  });
  await time("a search", async () => {
    await page.getByRole("textbox", { name: "Search the symbols" }).fill("APInt udiv");
    await page.getByTestId("listed").filter({ hasText: "APInt::udiv" }).first().waitFor();
  });
});
