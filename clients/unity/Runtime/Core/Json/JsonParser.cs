using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Lanyard.Json
{
    /// <summary>Unity has no JSON library that works without reflection, so the package brings this one.</summary>
    internal sealed class JsonParser
    {
        // More than the server writes, and far less than overflows the stack.
        private const int MaxNesting = 1024;

        private readonly string text;
        private int at;

        public JsonParser(string text)
        {
            this.text = text;
        }

        public JsonValue ReadDocument()
        {
            JsonValue value = ReadValue(0);
            SkipSpace();
            return at == text.Length ? value : throw Expected("the end");
        }

        private JsonValue ReadValue(int depth)
        {
            if (depth > MaxNesting)
            {
                throw new FormatException("JSON nesting is limited to " + MaxNesting + " levels.");
            }
            if (Take('{'))
            {
                var fields = new Dictionary<string, JsonValue>();
                for (bool more = !Take('}'); more; more = Continues('}'))
                {
                    Require('"');
                    string name = ReadString();
                    Require(':');
                    fields[name] = ReadValue(depth + 1);
                }
                return new JsonValue(fields);
            }
            if (Take('['))
            {
                var items = new List<JsonValue>();
                for (bool more = !Take(']'); more; more = Continues(']'))
                {
                    items.Add(ReadValue(depth + 1));
                }
                return new JsonValue(items);
            }
            return Take('"') ? new JsonValue(ReadString()) : ReadWord();
        }

        private bool Continues(char closer)
        {
            if (Take(','))
            {
                return true;
            }
            Require(closer);
            return false;
        }

        /// <summary>A number, true, false or null. Its spelling is checked when it is read as a type.</summary>
        private JsonValue ReadWord()
        {
            int start = at;
            while (at < text.Length && (char.IsLetterOrDigit(text[at]) || "+-.".IndexOf(text[at]) >= 0))
            {
                at++;
            }
            string word = at > start ? text.Substring(start, at - start) : throw Expected("a value");
            return word == "null" ? JsonValue.Null : new JsonValue(word, isWord: true);
        }

        private string ReadString()
        {
            StringBuilder unescaped = null;
            int start = at;
            for (char next; (next = Next()) != '"';)
            {
                if (next == '\\')
                {
                    unescaped = (unescaped ?? new StringBuilder()).Append(text, start, at - 1 - start).Append(ReadEscape());
                    start = at;
                }
            }
            string rest = text.Substring(start, at - 1 - start);
            return unescaped == null ? rest : unescaped.Append(rest).ToString();
        }

        private char ReadEscape()
        {
            char kind = Next();
            if (kind == 'u')
            {
                string digits = new string(new[] { Next(), Next(), Next(), Next() });
                return (char)ushort.Parse(digits, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture);
            }
            int known = "\"\\/bfnrt".IndexOf(kind);
            return known >= 0 ? "\"\\/\b\f\n\r\t"[known] : throw Expected("an escape");
        }

        private char Next() => at < text.Length ? text[at++] : throw Expected("the rest of a string");

        private void Require(char wanted)
        {
            if (!Take(wanted))
            {
                throw Expected("'" + wanted + "'");
            }
        }

        private bool Take(char wanted)
        {
            SkipSpace();
            bool found = at < text.Length && text[at] == wanted;
            at += found ? 1 : 0;
            return found;
        }

        private void SkipSpace()
        {
            while (at < text.Length && char.IsWhiteSpace(text[at]))
            {
                at++;
            }
        }

        private FormatException Expected(string what) =>
            new FormatException("Expected " + what + " at character " + at + " of the JSON.");
    }
}
