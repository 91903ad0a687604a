using System.Collections;

namespace Lanyard.Views
{
    /// <summary>Compares messages and their parts by content.</summary>
    public static class PlainData
    {
        public static bool Same(object left, object right)
        {
            if (ReferenceEquals(left, right))
            {
                return true;
            }
            if (left is IPlainData data)
            {
                return data.SameAs(right);
            }
            if (left is IDictionary leftMap && right is IDictionary rightMap)
            {
                return SameEntries(leftMap, rightMap);
            }
            return left is IList leftList && right is IList rightList ? SameItems(leftList, rightList) : Equals(left, right);
        }

        private static bool SameEntries(IDictionary left, IDictionary right)
        {
            bool same = left.Count == right.Count;
            for (IDictionaryEnumerator entries = left.GetEnumerator(); same && entries.MoveNext();)
            {
                same = right.Contains(entries.Key) && Same(entries.Value, right[entries.Key]);
            }
            return same;
        }

        private static bool SameItems(IList left, IList right)
        {
            bool same = left.Count == right.Count;
            for (int at = 0; same && at < left.Count; at++)
            {
                same = Same(left[at], right[at]);
            }
            return same;
        }
    }
}
