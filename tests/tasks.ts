// The tasks that hold up the main thread.

import type { Page } from "@playwright/test";

/** Starts to watch. The result tells of the longest task since it was last called. A browser reports only those over 50 ms. */
export async function longTasks(page: Page): Promise<() => Promise<string>> {
  const tasks = await page.evaluateHandle(() => {
    const tasks: number[] = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
    return tasks;
  });
  return async () => `longest task ${(await tasks.evaluate((tasks) => Math.max(0, ...tasks.splice(0)))) || "under 50"} ms`;
}
