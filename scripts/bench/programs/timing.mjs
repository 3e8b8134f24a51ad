/** Prints the mean seconds of a call, after a few that warm it up. */
export async function printSecondsPerCall(call, count = 20) {
  for (let index = 0; index < 3; index++) await call();
  const start = performance.now();
  for (let index = 0; index < count; index++) await call();
  console.log((performance.now() - start) / count / 1000);
}
