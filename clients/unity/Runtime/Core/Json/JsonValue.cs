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
        private readonly bool isWord;

        // In a view, a value outlives the patches that leave it alone, and so does what was read from it.
        private bool shares;
        private Delegate readBy;
        private object read;
        private object key;

        internal JsonValue(object content, bool isWord = false)
        {
            this.content = content;
            this.isWord = isWord;
        }

        public bool IsNull => content == null;

        internal bool IsArray => content is List<JsonValue>;

        internal bool IsObject => content is Dictionary<string, JsonValue>;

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
            if (Equals(readBy, readItem) && read is List<T> known)
            {
                return known;
            }
            var list = new List<T>(Items.Count);
            foreach (JsonValue item in As(NoItems, "an array"))
            {
                list.Add(item.Read(readItem));
            }
            return Remember(readItem, list);
        }

        public Dictionary<TKey, TValue> AsMap<TKey, TValue>(Func<string, TKey> readKey, Func<JsonValue, TValue> readValue)
        {
            if (Equals(readBy, readValue) && read is Dictionary<TKey, TValue> known)
            {
                return known;
            }
            var map = new Dictionary<TKey, TValue>(Fields.Count);
            foreach (KeyValuePair<string, JsonValue> field in As(NoFields, "an object"))
            {
                map[field.Value.Key(field.Key, readKey)] = field.Value.Read(readValue);
            }
            return Remember(readValue, map);
        }

        /// <summary>The value as JSON.</summary>
        public override string ToString()
        {
            var json = new JsonWriter();
            Write(json, this);
            return json.ToString();
        }

        /// <summary>From now on, reading a list, a map or one of their items again gives the same object.</summary>
        internal void ShareWhatIsRead()
        {
            if (shares || IsNull)
            {
                return;
            }
            shares = true;
            if (IsArray || IsObject)
            {
                foreach (JsonValue part in IsArray ? Items : Fields.Values)
                {
                    part.ShareWhatIsRead();
                }
            }
        }

        private T Read<T>(Func<JsonValue, T> reader) => Equals(readBy, reader) && read is T known ? known : Remember(reader, reader(this));

        private T Remember<T>(Delegate reader, T value)
        {
            if (shares)
            {
                readBy = reader;
                read = value;
            }
            return value;
        }

        private T Key<T>(string name, Func<string, T> reader)
        {
            if (shares && !(key is T))
            {
                key = reader(name);
            }
            return shares ? (T)key : reader(name);
        }

        private static void Write(JsonWriter json, JsonValue value)
        {
            if (value.IsArray)
            {
                json.List(value.Items, Write);
            }
            else if (value.IsObject)
            {
                json.Map(value.As(NoFields, "an object"), name => name, Write);
            }
            else if (value.isWord)
            {
                json.Word(value.AsString());
            }
            else
            {
                json.Value((string)value.content);
            }
        }

        private string Number => As("0", "a number");

        private T As<T>(T zero, string kind) where T : class
        {
            return content == null ? zero : content as T ?? throw new FormatException("Expected " + kind + " in the JSON.");
        }
    }
}
