using System;
using System.Diagnostics;

namespace Lanyard
{
    /// <summary>Time that never steps back, and that any thread can read.</summary>
    internal static class Clock
    {
        private static readonly Stopwatch Watch = Stopwatch.StartNew();

        public static TimeSpan Now => Watch.Elapsed;
    }
}
