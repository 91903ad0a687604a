using System.Collections.Generic;
using System.Linq;
using Lanyard.Json;

namespace Lanyard.Samples
{
    /// <summary>Just what the sample needs. For a game of your own, <c>lanyard gen</c> writes the messages.</summary>
    public static class ArenaMessages
    {
        public static readonly Serializer Serializer = new Serializer(Protocol.Json)
            .AddJson<Steer>(3, Write, json => new Steer())
            .AddJson<Snapshot>(4, WriteNothing, Read)
            .AddJson<Join>(6, WriteNothing, json => new Join());

        private static void WriteNothing(JsonWriter json, object message) => json.BeginObject().EndObject();

        private static void Write(JsonWriter json, Steer steer)
        {
            json.BeginObject();
            json.Name("moveX").Value(steer.MoveX);
            json.Name("moveY").Value(steer.MoveY);
            json.Name("rotation").Value(steer.Rotation);
            json.Name("skillId").Value(steer.Throws ? 1 : 0);
            json.EndObject();
        }

        private static Snapshot Read(JsonValue json)
        {
            IEnumerable<Piece> units = json["infos"].Items.Select(unit => At(unit, unit["uid"].AsString() + "\n" + unit["life"].AsInt()));
            return new Snapshot { Pieces = units.Concat(json["balls"].Items.Select(ball => At(ball, "*"))).ToList() };
        }

        private static Piece At(JsonValue json, string label) => new Piece { X = json["posX"].AsFloat(), Y = json["posY"].AsFloat(), Label = label };
    }

    public sealed class Join
    {
    }

    public sealed class Steer
    {
        public float MoveX;
        public float MoveY;
        public float Rotation;
        public bool Throws;
    }

    public sealed class Snapshot
    {
        public List<Piece> Pieces;
    }

    /// <summary>A player or a fireball.</summary>
    public sealed class Piece
    {
        public float X;
        public float Y;
        public string Label;
    }
}
