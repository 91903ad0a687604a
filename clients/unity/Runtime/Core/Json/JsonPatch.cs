using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Lanyard.Json
{
    /// <summary>Applies a view's patch. The result shares with the old value all that the patch leaves alone.</summary>
    internal static class JsonPatch
    {
        private const string Splice = "@splice";

        public static JsonValue Apply(JsonValue old, JsonValue patch)
        {
            if (!patch.IsObject)
            {
                return patch.IsArray ? patch.Items[0] : patch;
            }
            return old.IsArray ? ToArray(old, patch) : ToObject(old, patch);
        }

        private static JsonValue ToObject(JsonValue old, JsonValue patch)
        {
            var fields = new Dictionary<string, JsonValue>((IDictionary<string, JsonValue>)old.Fields);
            foreach (KeyValuePair<string, JsonValue> change in patch.Fields)
            {
                if (change.Value.IsArray && change.Value.Items.Count == 0)
                {
                    fields.Remove(change.Key);
                }
                else
                {
                    fields[change.Key] = Apply(old[change.Key], change.Value);
                }
            }
            return new JsonValue(fields);
        }

        private static JsonValue ToArray(JsonValue old, JsonValue patch)
        {
            var items = new List<JsonValue>(old.Items);
            foreach (IReadOnlyList<JsonValue> splice in patch[Splice].Items.Select(each => each.Items))
            {
                items.RemoveRange(splice[0].AsInt(), splice[1].AsInt());
                items.InsertRange(splice[0].AsInt(), splice.Skip(2).ToList());
            }
            foreach (KeyValuePair<string, JsonValue> change in patch.Fields.Where(field => field.Key != Splice))
            {
                int at = int.Parse(change.Key, CultureInfo.InvariantCulture);
                items[at] = Apply(items[at], change.Value);
            }
            return new JsonValue(items);
        }
    }
}
