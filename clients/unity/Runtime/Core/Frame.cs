using Lanyard.Json;

namespace Lanyard
{
    /// <summary>A message from the server, without its framing.</summary>
    internal sealed class Frame
    {
        public Frame(int id, byte[] body, JsonValue json)
        {
            Id = id;
            Body = body;
            Json = json;
        }

        public int Id { get; }

        public byte[] Body { get; }

        /// <summary>The parsed body in a JSON game.</summary>
        public JsonValue Json { get; }
    }
}
