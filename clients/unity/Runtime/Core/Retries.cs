using System;

namespace Lanyard
{
    /// <summary>When to try again after a drop, and when to give up.</summary>
    internal sealed class Retries
    {
        private const double FirstPauseMillis = 100;
        private const double LongestPauseMillis = 3000;

        // A room full of phones loses its Wi-Fi together, and should not come back in step.
        private readonly Random jitter = new Random(Guid.NewGuid().GetHashCode());
        private readonly TimeSpan deadline;
        private double pauseMillis = FirstPauseMillis;
        private TimeSpan next;

        public Retries(TimeSpan grace)
        {
            deadline = Clock.Now + grace;
            Schedule();
        }

        public bool IsDue => Clock.Now >= next;

        /// <summary>Plans the next attempt. False once the server no longer keeps the place.</summary>
        public bool Schedule()
        {
            next = Clock.Now + TimeSpan.FromMilliseconds(pauseMillis * (1 + jitter.NextDouble()) / 2);
            pauseMillis = Math.Min(pauseMillis * 2, LongestPauseMillis);
            return Clock.Now < deadline;
        }
    }
}
