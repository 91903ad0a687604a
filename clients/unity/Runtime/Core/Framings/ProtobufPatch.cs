using System.Collections.Generic;
using System.Linq;

namespace Lanyard.Framings
{
    /// <summary>Applies the <c>ViewChange</c> messages of <c>lanyard.proto</c> to an encoded message.</summary>
    internal static class ProtobufPatch
    {
        private const int Insert = 1;
        private const int Remove = 2;
        private const int Edit = 3;

        public static byte[] Apply(byte[] message, List<Frame> changes)
        {
            List<ProtobufRecord> records = ProtobufRecord.Split(message);
            changes.ForEach(change => Apply(records, change));
            return ProtobufRecord.Join(records);
        }

        private static void Apply(List<ProtobufRecord> records, Frame change)
        {
            int kind = change.Int("kind", 1);
            List<int> places = Addressed(records, change, kind == Remove ? change.Int("count", 5) : 1);
            int first = places.Count > 0 ? places[0] : records.Count;
            if (kind == Edit)
            {
                records[first] = ProtobufRecord.Of(records[first].Field, Apply(records[first].Content(), change.Children("changes", 7)));
                return;
            }
            for (int last = places.Count - 1; kind != Insert && last >= 0; last--)
            {
                records.RemoveAt(places[last]);
            }
            records.InsertRange(first, change.Children("value", 6).SelectMany(value => ProtobufRecord.Split(value.Body)).ToList());
        }

        private static List<int> Addressed(List<ProtobufRecord> records, Frame change, int countAtIndex)
        {
            int field = change.Int("field", 2);
            byte[] key = change.Children("key", 3).LastOrDefault()?.Body;
            IEnumerable<int> places = Enumerable.Range(0, records.Count)
                .Where(at => records[at].Field == field && (key == null || records[at].ContentStartsWith(key)));
            return (change.Has("index", 4) ? places.Skip(change.Int("index", 4)).Take(countAtIndex) : places).ToList();
        }
    }
}
