import { Everything, type Figure, messageHash, type Team } from "./messages.js";
import { LanyardClient } from "./lanyard.js";

const client = new LanyardClient({ messageHash });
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

  client.request(Everything, all, Everything).then((reply) => reply.figures.map(size));
  // @ts-expect-error No reply was asked for.
  client.request(Everything, all).then((reply) => reply.figures);
});

const view = client.view(Everything);
view.watchMap((all) => all.scores, { added: (team, scores) => scores?.length });
view.watchList((all) => all.stock.items, { key: (item) => `${item.price}`, removed: (key) => key.length });
view.watchList((all) => all.figures, {
  // @ts-expect-error An index is a number.
  changed: (index, now, before) => size(now) - size(before) + index.length,
});
