// The lessons' text. Each page stands beside one step of one game.

/** @typedef {import("../state.js").State} State */
/**
 * @typedef {object} Question
 * @property {string} ask
 * @property {string} answer Digits, a cell, or one of the `choices`.
 * @property {string[]} [choices]
 * @property {string} why Shown once it is answered.
 */
/**
 * @typedef {object} Page
 * @property {string} label
 * @property {State} at The game, the step, and the settings that it first opens with.
 * @property {string[]} text
 * @property {"binary" | "xor" | "mex"} [aid]
 * @property {Question} [question] With one, the page is done when it is answered; else with its step.
 */
/**
 * @typedef {object} Lesson
 * @property {string} name As links have it.
 * @property {string} title
 * @property {string} gist
 * @property {string} emblem The position that its card shows.
 * @property {Page[]} pages
 * @property {string} answer
 */

import { FIRST_GAMES } from "./first-games.js";
import { IDEAS } from "./ideas.js";
import { VALUES } from "./values.js";

/** @type {Lesson[]} */
export const LESSONS = [...FIRST_GAMES, ...IDEAS, VALUES];
