using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Lanyard.Json
{
    /// <summary>Writes JSON, the same in every culture. It adds the commas; null is written as null.</summary>
    /// <example><c>new JsonWriter().BeginObject().Name("x").Value(1.5f).EndObject().ToString()</c></example>
    public sealed class JsonWriter
    {
        private readonly StringBuilder text = new StringBuilder();
        private bool needsComma;

        public JsonWriter BeginObject() => Open("{");

        public JsonWriter EndObject() => Close('}');

        public JsonWriter BeginArray() => Open("[");

        public JsonWriter EndArray() => Close(']');

        public JsonWriter Name(string name)
        {
            Value(name ?? throw new ArgumentNullException(nameof(name)));
            text.Append(':');
            needsComma = false;
            return this;
        }

        public JsonWriter Null() => Word("null");

        public JsonWriter Value(bool value) => Word(value ? "true" : "false");

        public JsonWriter Value(long value) => Word(value.ToString(CultureInfo.InvariantCulture));

        // Without this, C# would pass a ulong as a float.
        public JsonWriter Value(ulong value) => Word(value.ToString(CultureInfo.InvariantCulture));

        public JsonWriter Value(float value) => Real(value, value.ToString("R", CultureInfo.InvariantCulture));

        // Mono's shortest form, "R", is sometimes the double next to this one.
        public JsonWriter Value(double value) => Real(value, value.ToString("G17", CultureInfo.InvariantCulture));

        /// <summary>Bytes, which travel as Base64.</summary>
        public JsonWriter Value(byte[] value) => Value(value == null ? null : Convert.ToBase64String(value));

        public JsonWriter Value(string value)
        {
            if (value == null)
            {
                return Null();
            }
            Word("\"");
            foreach (char next in value)
            {
                // Surrogates too, because UTF-8 has no spelling for half of a pair.
                if (next < ' ' || next == '"' || next == '\\' || char.IsSurrogate(next))
                {
                    text.Append("\\u").Append(((int)next).ToString("x4", CultureInfo.InvariantCulture));
                }
                else
                {
                    text.Append(next);
                }
            }
            text.Append('"');
            return this;
        }

        public JsonWriter List<T>(IEnumerable<T> items, Action<JsonWriter, T> writeItem)
        {
            if (items == null)
            {
                return Null();
            }
            BeginArray();
            foreach (T item in items)
            {
                writeItem(this, item);
            }
            return EndArray();
        }

        public JsonWriter Map<TKey, TValue>(
            IDictionary<TKey, TValue> map, Func<TKey, string> spellKey, Action<JsonWriter, TValue> writeValue)
        {
            if (map == null)
            {
                return Null();
            }
            BeginObject();
            foreach (KeyValuePair<TKey, TValue> entry in map)
            {
                writeValue(Name(spellKey(entry.Key)), entry.Value);
            }
            return EndObject();
        }

        public override string ToString() => text.ToString();

        // JSON has no NaN or Infinity, so they travel as strings, as the server writes them.
        private JsonWriter Real(double value, string spelling) =>
            double.IsNaN(value) || double.IsInfinity(value) ? Value(spelling) : Word(spelling);

        internal JsonWriter Word(string word)
        {
            text.Append(needsComma ? "," : "").Append(word);
            needsComma = true;
            return this;
        }

        private JsonWriter Open(string bracket)
        {
            Word(bracket);
            needsComma = false;
            return this;
        }

        private JsonWriter Close(char bracket)
        {
            text.Append(bracket);
            needsComma = true;
            return this;
        }
    }
}
