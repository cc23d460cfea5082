// What the API says of a property, and the words for it.
import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";

/** @typedef {{ id: string, name: string }} Person */

/**
 * @typedef {object} Property
 * @property {string} id
 * @property {string} name
 * @property {string} description
 * @property {Person} owner
 * @property {number} map
 * @property {string} map_name
 * @property {"private" | "friends" | "public"} privacy
 * @property {string} [changed]
 * @property {number} version
 * @property {number} models
 * @property {number} bricks
 * @property {boolean} mine
 * @property {boolean} keeper
 */

/**
 * @typedef {object} Model
 * @property {string} id
 * @property {string} name
 * @property {"brick_built" | "premade" | "house"} kind
 * @property {number} lot
 * @property {string} [blueprint]
 * @property {number} bricks
 * @property {Person} builder
 * @property {number[]} position
 * @property {number[]} rotation
 * @property {boolean} download
 */

/** @param {string} id */
export function pathOf(id) {
  return `/api/properties/${encodeURIComponent(id)}`;
}

/** @param {Property} property */
export function titleOf(property) {
  return property.name.trim() || `${property.owner.name}'s property`;
}

/** @param {{ models: number, bricks: number }} size */
export function sizeOf({ models, bricks }) {
  return bricks ? `${count(models, "model")} · ${count(bricks, "brick")}` : count(models, "model");
}

export const PRIVACY = { private: "Private", friends: "Friends", public: "Public" };

/**
 * A name that leads an operator to the player's page.
 * @param {Person} person
 * @param {boolean} isOperator
 */
export function personLink(person, isOperator) {
  if (!person.name) return "Unknown";
  return isOperator ? h("a", { href: `#/players/${person.id}` }, person.name) : person.name;
}
