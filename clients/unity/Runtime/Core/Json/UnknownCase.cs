using Lanyard.Views;

namespace Lanyard.Json
{
    /// <summary>A case that a sealed type has gained since this build's messages were generated. It can be sent back as it came.</summary>
    public abstract class UnknownCase : IPlainData
    {
        protected UnknownCase(JsonValue json)
        {
            Json = json;
        }

        /// <summary>The simple name of its class on the server.</summary>
        public string TypeName => Json["@type"].AsString();

        public JsonValue Json { get; }

        public JsonWriter WriteTo(JsonWriter writer)
        {
            JsonValue.Write(writer, Json);
            return writer;
        }

        bool IPlainData.SameAs(object other) => other is UnknownCase that && (Json == that.Json || Json.ToString() == that.Json.ToString());
    }
}
