using System;
using System.Collections.Generic;
using System.Globalization;

namespace Lanyard.Json
{
    /// <summary>
    /// Parsed JSON. A missing field reads as <see cref="Null"/>, and null reads as any type's zero value, as on the
    /// server. A value of the wrong kind throws a <see cref="FormatException"/>.
    /// </summary>
    public sealed class JsonValue
    {
        public static readonly JsonValue Null = new JsonValue(null);

        private static readonly List<JsonValue> NoItems = new List<JsonValue>();
        private static readonly Dictionary<string, JsonValue> NoFields = new Dictionary<string, JsonValue>();

        // Numbers stay text until their type is known, so that a long keeps all its digits.
        private readonly object content;

        internal JsonValue(object content)
        {
            this.content = content;
        }

        public bool IsNull => content == null;

        public IReadOnlyList<JsonValue> Items => As(NoItems, "an array");

        public IReadOnlyDictionary<string, JsonValue> Fields => As(NoFields, "an object");

        public JsonValue this[string field] => Fields.TryGetValue(field, out JsonValue value) ? value : Null;

        public static JsonValue Parse(string text) => new JsonParser(text).ReadDocument();

        public bool AsBool() => bool.Parse(As("false", "true or false"));

        public int AsInt() => checked((int)AsLong());

        public long AsLong() => long.Parse(Number, NumberStyles.Float, CultureInfo.InvariantCulture);

        public float AsFloat() => float.Parse(Number, NumberStyles.Float, CultureInfo.InvariantCulture);

        public double AsDouble() => double.Parse(Number, NumberStyles.Float, CultureInfo.InvariantCulture);

        public string AsString() => As("", "a string");

        /// <summary>Bytes, which travel as Base64.</summary>
        public byte[] AsBytes() => Convert.FromBase64String(AsString());

        public List<T> AsList<T>(Func<JsonValue, T> readItem)
        {
            var list = new List<T>(Items.Count);
            foreach (JsonValue item in Items)
            {
                list.Add(readItem(item));
            }
            return list;
        }

        public Dictionary<TKey, TValue> AsMap<TKey, TValue>(Func<string, TKey> readKey, Func<JsonValue, TValue> readValue)
        {
            var map = new Dictionary<TKey, TValue>(Fields.Count);
            foreach (KeyValuePair<string, JsonValue> field in Fields)
            {
                map[readKey(field.Key)] = readValue(field.Value);
            }
            return map;
        }

        private string Number => As("0", "a number");

        private T As<T>(T zero, string kind) where T : class
        {
            return content == null ? zero : content as T ?? throw new FormatException("Expected " + kind + " in the JSON.");
        }
    }
}
