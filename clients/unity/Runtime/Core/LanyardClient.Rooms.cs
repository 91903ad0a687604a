using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Lanyard.Framings;
using Lanyard.Views;

namespace Lanyard
{
    // Matchmaking. Every task here fails with a RequestException, as those of Request do.
    public sealed partial class LanyardClient
    {
        private static readonly string[] RoomActions =
            { "JOIN_OR_CREATE", "CREATE", "CREATE_PRIVATE", "JOIN", "LEAVE", "LIST", "STOP_LISTING" };

        private string listedType;
        private bool listIsCurrent;

        /// <summary>The player has entered or left a room, or their room has changed. It gives null outside one.</summary>
        public event Action<RoomInfo> RoomChanged;

        /// <summary><see cref="Rooms"/> has changed.</summary>
        public event Action<IReadOnlyList<RoomInfo>> RoomsChanged;

        /// <summary>The player's own room, or null.</summary>
        public RoomInfo Room { get; private set; }

        /// <summary>The live list that <see cref="ListRooms"/> starts.</summary>
        public IReadOnlyList<RoomInfo> Rooms { get; private set; } = Array.Empty<RoomInfo>();

        /// <summary>Enters the oldest open, public room that has these properties, or else a new one with them.</summary>
        /// <param name="type">The simple name of a class with <c>@RoomType(matchmaking = true)</c>.</param>
        /// <param name="properties">Such as a map or a difficulty.</param>
        public Task<RoomInfo> JoinOrCreate(string type, IDictionary<string, string> properties = null) =>
            CallRooms(RoomRequest("JOIN_OR_CREATE", type, properties), () => Room);

        /// <summary>Enters a new room that is listed, and that anyone may join.</summary>
        public Task<RoomInfo> CreateRoom(string type, IDictionary<string, string> properties = null) =>
            CallRooms(RoomRequest("CREATE", type, properties), () => Room);

        /// <summary>Enters a new room that others can join only with its <see cref="RoomInfo.Code"/>.</summary>
        public Task<RoomInfo> CreatePrivateRoom(string type, IDictionary<string, string> properties = null) =>
            CallRooms(RoomRequest("CREATE_PRIVATE", type, properties), () => Room);

        /// <summary>Enters the public room with this id, or the private one with this code.</summary>
        public Task<RoomInfo> JoinRoom(string idOrCode) => CallRooms(RoomRequest("JOIN", room: idOrCode), () => Room);

        public Task LeaveRoom() => CallRooms(RoomRequest("LEAVE"), () => Room);

        /// <summary>Keeps <see cref="Rooms"/> up to date with this type's public rooms, in place of any other type's.</summary>
        public Task<IReadOnlyList<RoomInfo>> ListRooms(string type)
        {
            if (type != listedType)
            {
                ForgetList(State == ClientState.Disconnected ? null : type);
            }
            return CallRooms(RoomRequest("LIST", type), () => Rooms);
        }

        /// <summary>Empties <see cref="Rooms"/>, and ends its updates.</summary>
        public void StopListing()
        {
            Post(RoomRequest("STOP_LISTING", listedType));
            ForgetList(null);
        }

        private Task<T> CallRooms<T>(byte[] request, Func<T> result) => Call(request, Wire.Rooms, null, _ => result());

        private byte[] RoomRequest(string action, string type = null, IDictionary<string, string> properties = null, string room = null)
        {
            return framing.Request(
                Wire.Rooms,
                new Field("action", 1, framing.IsText ? action : (object)Array.IndexOf(RoomActions, action)),
                new Field("type", 2, type),
                new Field("room", 3, room),
                new Field("properties", 4, properties));
        }

        private void SetRoom(RoomInfo room)
        {
            if (!PlainData.Same(Room, room))
            {
                Room = room;
                events.Add(() => events.Raise(RoomChanged, room));
            }
        }

        private void UpdateList(Frame update)
        {
            bool whole = update.Flag("whole", 1);
            listIsCurrent = listedType != null && (listIsCurrent || whole);
            if (!listIsCurrent)
            {
                return;
            }
            List<RoomInfo> rooms = whole ? new List<RoomInfo>() : Rooms.ToList();
            var gone = new HashSet<string>(update.Texts("gone", 3));
            rooms.RemoveAll(room => gone.Contains(room.Id));
            foreach (RoomInfo room in update.Children("rooms", 2).Select(child => new RoomInfo(child)))
            {
                int at = whole ? -1 : rooms.FindIndex(known => known.Id == room.Id);
                if (at < 0)
                {
                    rooms.Add(room);
                }
                else
                {
                    rooms[at] = room;
                }
            }
            SetList(rooms);
        }

        private void SetList(IReadOnlyList<RoomInfo> rooms)
        {
            if (!PlainData.Same(Rooms, rooms))
            {
                Rooms = rooms;
                events.Add(() => events.Raise(RoomsChanged, rooms));
            }
        }

        private void ForgetList(string nextType)
        {
            listedType = nextType;
            listIsCurrent = false;
            SetList(Array.Empty<RoomInfo>());
        }

        // After a drop the server resends a list that it has confirmed. An unconfirmed request may have been lost.
        private void RenewList()
        {
            if (listedType != null && !listIsCurrent)
            {
                Post(RoomRequest("LIST", listedType));
            }
            listIsCurrent = false;
        }
    }
}
