using System;
using System.Collections.Generic;

namespace Lanyard
{
    /// <summary>The game's code that is due to run in <see cref="LanyardClient.Poll"/>. If one step throws, the rest wait.</summary>
    internal sealed class EventQueue
    {
        private readonly Queue<Action> waiting = new Queue<Action>();

        public void Add(Action step) => waiting.Enqueue(step);

        // What these steps add waits for the next run, so that a loop which retries a failed request cannot hang the game.
        public void Run()
        {
            for (int left = waiting.Count; left > 0 && waiting.Count > 0; left--)
            {
                waiting.Dequeue()();
            }
        }
    }
}
