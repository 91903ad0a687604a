using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;

namespace Lanyard
{
    /// <summary>
    /// The game's code that is due to run in <see cref="LanyardClient.Poll"/>. What one step throws is kept for the end
    /// of that call, so that it holds up no other.
    /// </summary>
    internal sealed class EventQueue
    {
        private const int MaxFailures = 16;

        private readonly Queue<Action> waiting = new Queue<Action>();
        private readonly List<Exception> failures = new List<Exception>();

        public void Add(Action step) => waiting.Enqueue(step);

        // What these steps add waits for the next run, so that a loop which retries a failed request cannot hang the game.
        public void Run()
        {
            for (int left = waiting.Count; left > 0 && waiting.Count > 0; left--)
            {
                Guard(waiting.Dequeue());
            }
        }

        /// <summary>Calls each of an event's listeners now.</summary>
        public void Raise(Action listeners)
        {
            foreach (Action listener in Each(listeners))
            {
                Guard(listener);
            }
        }

        public void Raise<T>(Action<T> listeners, T value)
        {
            foreach (Action<T> listener in Each(listeners))
            {
                Guard(() => listener(value));
            }
        }

        public void Guard(Action step)
        {
            try
            {
                step();
            }
            catch (Exception failure)
            {
                Keep(failure);
            }
        }

        public void Keep(Exception failure)
        {
            if (failures.Count < MaxFailures)
            {
                failures.Add(failure);
            }
        }

        public void ThrowFailures()
        {
            if (failures.Count > 0)
            {
                Exception thrown = failures.Count == 1 ? failures[0] : new AggregateException(failures);
                failures.Clear();
                ExceptionDispatchInfo.Capture(thrown).Throw();
            }
        }

        private static Delegate[] Each(Delegate listeners) => listeners?.GetInvocationList() ?? Array.Empty<Delegate>();
    }
}
