using System;
using System.Collections.Generic;
using System.Text;
using Lanyard.Framings;
using Lanyard.Json;

namespace Lanyard
{
    /// <summary>The wire protocol that a game speaks.</summary>
    public enum Protocol
    {
        Json,
        Protobuf,
    }

    /// <summary>
    /// A game's message types, each with its id and the two functions that turn it into bytes and back. They are
    /// plain delegates, so there is no reflection for IL2CPP to strip. <c>lanyard gen</c> writes one of these.
    /// </summary>
    public sealed class Serializer
    {
        private readonly Dictionary<Type, Entry> entries = new Dictionary<Type, Entry>();

        public Serializer(Protocol protocol, string messageHash = null)
        {
            Protocol = protocol;
            MessageHash = messageHash;
        }

        public Protocol Protocol { get; }

        /// <summary>What <c>lanyard gen</c> made these messages from, by which the server notices an outdated build.</summary>
        public string MessageHash { get; }

        /// <summary>Adds a type that a library encodes. In a JSON game, the bytes are an object in UTF-8.</summary>
        /// <example><c>Add&lt;Say&gt;(0x10000000, say => say.ToByteArray(), Say.Parser.ParseFrom)</c></example>
        public Serializer Add<T>(int id, Func<T, byte[]> encode, Func<byte[], T> decode) where T : class
        {
            return Put<T>(id, message => encode((T)message), frame => decode(frame.Body));
        }

        /// <summary>Adds a type that writes itself as one JSON object, without <c>pid</c>, and reads itself.</summary>
        public Serializer AddJson<T>(int id, Action<JsonWriter, T> write, Func<JsonValue, T> read) where T : class
        {
            if (Protocol != Protocol.Json)
            {
                throw new InvalidOperationException("AddJson needs Protocol.Json. Use Add for a protobuf message.");
            }
            return Put<T>(
                id,
                message =>
                {
                    var json = new JsonWriter();
                    write(json, (T)message);
                    return Encoding.UTF8.GetBytes(json.ToString());
                },
                frame => read(frame.Json));
        }

        internal Entry Find(Type type)
        {
            if (!entries.TryGetValue(type, out Entry entry))
            {
                throw new ArgumentException(
                    type.Name + " is not one of this client's messages. Run lanyard gen again, or add it to the Serializer.");
            }
            return entry;
        }

        private Serializer Put<T>(int id, Func<object, byte[]> encode, Func<Frame, object> decode)
        {
            if (id < Wire.FirstGameId)
            {
                throw new ArgumentException(typeof(T).Name + " has id " + id + ", which is the framework's. Use 2 or more.");
            }
            entries.Add(typeof(T), new Entry { Id = id, Encode = encode, Decode = decode });
            return this;
        }

        internal sealed class Entry
        {
            public int Id;
            public Func<object, byte[]> Encode;
            public Func<Frame, object> Decode;
        }
    }
}
