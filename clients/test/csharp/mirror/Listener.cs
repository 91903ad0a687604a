using System;
using System.Collections.Generic;
using System.Linq;
using GameMessages;
using Lanyard;
using Lanyard.Json;

/// <summary>What a game would know if it only listened to events. It compares values as JSON, not as the client does.</summary>
internal sealed class Listener
{
    private readonly LanyardClient client;
    private readonly Action<string> report;
    private readonly Dictionary<string, string> entries = new Dictionary<string, string>();
    private readonly List<string> events = new List<string>();
    private Board board;
    private RoomInfo room;
    private IReadOnlyList<RoomInfo> rooms;

    public Listener(LanyardClient client, bool isJson, Action<string> report)
    {
        this.client = client;
        this.report = report;
        rooms = client.Rooms;
        client.RoomChanged += now => room = now;
        client.RoomsChanged += now => rooms = now;
        View<Board> view = client.View<Board>();
        view.Updated += now =>
        {
            Rebuilt = now?.Things.Values.Except(board?.Things.Values ?? Enumerable.Empty<Thing>()).Count() ?? 0;
            board = now;
        };
        if (!isJson)
        {
            return;
        }
        view.WatchMap(
            all => all.Things,
            (key, thing) => Change("things." + key, null, thing),
            (key, thing, before) => Change("things." + key, before, thing),
            (key, thing) => Change("things." + key, thing, null));
        view.WatchList(
            all => all.Queue,
            thing => thing.Id,
            (id, thing) => Change("queue." + id, null, thing),
            (id, thing, before) => Change("queue." + id, before, thing),
            (id, thing) => Change("queue." + id, thing, null));
        view.WatchList(
            all => all.Numbers,
            added: (at, number) => Change("numbers." + at, null, number),
            changed: (at, number, before) => Change("numbers." + at, before, number),
            removed: (at, number) => Change("numbers." + at, number, null));
        view.Watch(all => all.Focus, (now, before) => events.Add("focus"));
        view.WatchMap(all => all.Things, added: (key, thing) => report("unsubscribed")).Dispose();
    }

    /// <summary>How many things the last update did not share with the copy before it.</summary>
    public int Rebuilt { get; private set; }

    public string TakeEvents()
    {
        string all = string.Join(" ", events.OrderBy(name => name, StringComparer.Ordinal));
        events.Clear();
        return all;
    }

    public bool EventsAddUp()
    {
        Board copy = client.View<Board>().Value;
        Board parts = copy ?? new Board();
        IEnumerable<string> expected = parts.Things.Select(entry => "things." + entry.Key + Spell(entry.Value))
            .Concat(parts.Queue.Select(thing => "queue." + thing.Id + Spell(thing)))
            .Concat(parts.Numbers.Select((number, at) => "numbers." + at + Spell(number)));
        return board == copy && room == client.Room && rooms == client.Rooms
            && new HashSet<string>(expected).SetEquals(entries.Select(entry => entry.Key + entry.Value));
    }

    private static string Spell(object value) =>
        value == null ? null : "=" + (value is Thing thing ? Messages.WriteThing(new JsonWriter(), thing) : value);

    private void Change(string name, object before, object now)
    {
        string sign = before == null ? "+" : now == null ? "-" : "~";
        entries.TryGetValue(name, out string known);
        if (known != Spell(before) || known == Spell(now))
        {
            report("untrue " + sign + name);
        }
        events.Add(sign + name);
        entries[name] = Spell(now);
        if (now == null)
        {
            entries.Remove(name);
        }
    }
}
