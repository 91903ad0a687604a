using System;
using System.IO;
using Lanyard.Json;
using My.Net;
using UnityEngine;

// Prints the message in a file as it writes it again, then a new message, then what it sees through the types, then
// whether a copy is the same before and after a change, then the parsed JSON.
static class RoundTrip
{
    static void Main(string[] args)
    {
        Everything all = Messages.ReadEverything(JsonValue.Parse(File.ReadAllText(args[0])));
        Console.WriteLine(Messages.WriteEverything(new JsonWriter(), all));
        Console.WriteLine(Messages.WriteEverything(new JsonWriter(), new Everything()));
        Console.WriteLine(Messages.WriteEverything(new JsonWriter(), Messages.ReadEverything(JsonValue.Parse("{}"))));

        Vector3 position = all.Position;
        Quaternion turn = all.Turn;
        Cell cell = new Vector2Int(1, -2);
        Console.WriteLine(string.Join(" ", position, turn.w, all.Grid[cell] == Team.RedTeam, ((Circle)all.Figures[0]).Radius,
            all.Keywords.Event, all.Keywords.Keywords_, all.Stock.Items[0].Price, all.Held.Count));

        JsonValue parsed = JsonValue.Parse(File.ReadAllText(args[0]));
        Everything twin = Messages.ReadEverything(parsed);
        Console.Write(Lanyard.Views.PlainData.Same(all, twin) + " ");
        ((Circle)twin.Figures[0]).Radius++;
        Console.WriteLine(Lanyard.Views.PlainData.Same(all, twin));
        Console.WriteLine(parsed);
    }
}
