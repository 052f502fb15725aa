import { follow, inEachApp, launchFirefox } from "./harness.js";
import { sixSteps } from "./six-steps.js";

inEachApp((visit) => {
  visit("take 1 or 2, from the lesson to the proof, in Firefox", {}, async (page) => {
    await follow(page, "Take 1 or 2");
    await follow(page, "Begin");
    await sixSteps(page, { takes: [1, 2], period: 3, look: () => {} });
  });
}, launchFirefox);
