const { setTimeout } = require("node:timers/promises");

/** The first result of `look` that is truthy. */
exports.until = async function until(what, look, deadline = Date.now() + 120_000) {
  const found = look();
  if (found) return found;
  if (Date.now() > deadline) throw new Error(`waited in vain for ${what}`);
  await setTimeout(100);
  return until(what, look, deadline);
};
