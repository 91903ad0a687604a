using System.Collections.Generic;
using Lanyard.Framings;
using Lanyard.Views;

namespace Lanyard
{
    /// <summary>A room as the server last described it. A change comes as a new one.</summary>
    public sealed class RoomInfo : IPlainData
    {
        internal RoomInfo(Frame room)
        {
            Id = room.Text("id", 1);
            Type = room.Text("type", 2);
            Players = room.Int("players", 3);
            Capacity = room.Int("capacity", 4);
            Locked = room.Flag("locked", 5);
            Code = room.Text("code", 6);
            Properties = room.Map("properties", 7);
        }

        public string Id { get; }

        /// <summary>The simple name of its <c>@RoomType</c> class.</summary>
        public string Type { get; }

        public int Players { get; }

        /// <summary>0 if there is no limit.</summary>
        public int Capacity { get; }

        public bool Locked { get; }

        /// <summary>What others need to join a private room. Empty for a public one.</summary>
        public string Code { get; }

        public IReadOnlyDictionary<string, string> Properties { get; }

        bool IPlainData.SameAs(object other) =>
            other is RoomInfo that && Id == that.Id && Type == that.Type && Players == that.Players && Capacity == that.Capacity
            && Locked == that.Locked && Code == that.Code && PlainData.Same(Properties, that.Properties);
    }
}
