// Talks to a learning platform by SCORM 1.2.

import { unlessItFails } from "./unless-it-fails.js";

/**
 * @typedef {object} Report what state/lesson/platform.py has to tell the platform
 * @property {string} code
 * @property {string} warning
 * @property {number} score from 0 to 100
 * @property {boolean} isComplete
 * @property {Record<string, string>} responses by exercise
 */

/**
 * The platform's API is in a window round this one, or round the one that has opened it.
 * @param {any} start
 * @returns {any}
 */
function apiAround(start) {
  for (let frame = start; frame; frame = frame === frame.parent ? null : frame.parent) {
    const api = unlessItFails(() => frame.API); // A window of another origin throws.
    if (api?.LMSInitialize) return api;
  }
}

/** @param {number} milliseconds */
const timespan = (milliseconds) => new Date(Math.min(milliseconds, 86_399_000)).toISOString().slice(11, 19);

export class Platform {
  constructor() {
    this.api = apiAround(window) ?? apiAround(window.top?.opener);
    /** @type {boolean} */
    this.isOpen = this.succeeds("LMSInitialize", "");
    this.began = performance.now();
    this.code = this.get("cmi.suspend_data");
    this.place = this.get("cmi.core.lesson_location"); // the end of a lesson's address, such as #step-3
    this.score = Math.round(Number(this.get("cmi.core.score.raw"))) || 0;
    const status = this.get("cmi.core.lesson_status");
    this.isComplete = ["completed", "passed"].includes(status);
    this.atLaunch = { score: this.score, isComplete: this.isComplete };
    this.isForShow = ["browse", "review"].includes(this.get("cmi.core.lesson_mode"));
    this.firstInteraction = Number(this.get("cmi.interactions._count")) || 0;
    /** @type {string[]} the exercises of this launch's interactions, in their order */
    this.interactions = [];
    // Otherwise a platform takes a mere look for a completed attempt, and begins the next with nothing.
    if (["not attempted", ""].includes(status)) this.set("cmi.core.lesson_status", "incomplete");
    this.set("cmi.core.exit", "suspend");
  }

  /**
   * @param {string} call
   * @param {string[]} values
   * @returns {boolean}
   */
  succeeds(call, ...values) {
    return String(unlessItFails(() => this.api[call](...values))) === "true";
  }

  /** @param {string} name */
  get(name) {
    return this.isOpen ? String(unlessItFails(() => this.api.LMSGetValue(name)) ?? "") : "";
  }

  /**
   * @param {string} name
   * @param {string | number} value
   */
  set(name, value) {
    return this.isOpen && this.succeeds("LMSSetValue", name, String(value));
  }

  /**
   * Neither the score nor the completion ever goes back.
   * @param {Report} report
   * @returns {boolean} whether the platform says that it has it
   */
  commit({ code, score, isComplete, responses }) {
    this.score = Math.max(this.score, score);
    this.isComplete ||= isComplete;
    return this.write(code, this.score, this.isComplete, responses);
  }

  /**
   * Moodle sends only what differs from its last commit, even if that was lost. So each value changes first.
   * @param {Report} report
   */
  commitAgain(report) {
    const responses = Object.entries(report.responses).map(([exercise, text]) => [exercise, `${text} `]);
    const score = Math.max(this.score, report.score);
    const nearly = Math.max(this.atLaunch.score, score - 0.01);
    this.write(`${report.code}.`, nearly, this.atLaunch.isComplete, Object.fromEntries(responses));
    return this.commit(report);
  }

  /**
   * @param {string} code
   * @param {number} score
   * @param {boolean} isComplete
   * @param {Record<string, string>} responses
   */
  write(code, score, isComplete, responses) {
    this.describe(responses);
    const results = [
      this.set("cmi.suspend_data", code),
      this.set("cmi.core.score.raw", Number(score.toFixed(2))),
      this.set("cmi.core.lesson_status", isComplete ? "completed" : "incomplete"),
      this.isOpen && this.succeeds("LMSCommit", ""),
    ];
    return results.every(Boolean);
  }

  /**
   * What a platform need not support: the lesson's step, the score's range, and the answers for the teacher's report.
   * @param {Record<string, string>} responses
   */
  describe(responses) {
    this.notePlace();
    this.set("cmi.core.score.min", 0);
    this.set("cmi.core.score.max", 100);
    for (const [exercise, text] of Object.entries(responses)) {
      if (!this.interactions.includes(exercise)) this.interactions.push(exercise);
      const interaction = `cmi.interactions.${this.firstInteraction + this.interactions.indexOf(exercise)}`;
      this.set(`${interaction}.id`, exercise.replace(/\W/g, "_"));
      this.set(`${interaction}.type`, "fill-in");
      this.set(`${interaction}.student_response`, text);
    }
  }

  notePlace() {
    if (location.hash) this.set("cmi.core.lesson_location", location.hash);
  }

  finish() {
    this.notePlace();
    this.set("cmi.core.session_time", timespan(performance.now() - this.began));
    if (this.isOpen) this.succeeds("LMSFinish", "");
    this.isOpen = false;
  }
}
