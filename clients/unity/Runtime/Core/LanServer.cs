using System.Net;
using Lanyard.Json;

namespace Lanyard
{
    /// <summary>A server that <see cref="LanDiscovery"/> has found. Anyone on the network can claim to be one.</summary>
    public sealed class LanServer
    {
        internal LanServer(IPEndPoint from, JsonValue reply)
        {
            Id = reply["id"].AsString();
            Address = from.ToString();
            Game = reply["game"].AsString();
            Protocol = reply["protocol"].AsString() == "protobuf" ? Protocol.Protobuf : Protocol.Json;
            Players = reply["players"].AsInt();
        }

        /// <summary>What <see cref="LanyardClient.Connect"/> takes.</summary>
        public string Address { get; }

        public string Game { get; }

        public Protocol Protocol { get; }

        public int Players { get; }

        internal string Id { get; }

        internal int MissedQueries { get; set; }

        public override string ToString() => Game + " at " + Address + ", " + Players + " playing";
    }
}
