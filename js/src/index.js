export { Building } from "./building.js";
export { Grid } from "./grid.js";
