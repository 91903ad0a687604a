import { Everything, type Figure, type Team } from "./messages.js";
import { LanyardClient } from "./lanyard.js";

const client = new LanyardClient();
const size = (figure: Figure): number => (figure["@type"] === "Circle" ? figure.radius : figure.parts.length);

client.on(Everything, (all) => {
  const team: Team | undefined = all.grid['{"x":1,"y":2}'];
  const score: number | undefined = all.scores.RED_TEAM?.[0];
  const sum: number = all.keywords.function + all.stock.items[0].price + all.table[0][0] + size(all.figures[0]);
  client.send(Everything, { ...all, gaps: [score ?? null, sum], maybeTeam: team, chosen: null });

  // @ts-expect-error The text may be null.
  all.maybeText.length;
  // @ts-expect-error There is no such team.
  client.send(Everything, { ...all, team: "GREEN" });
});
