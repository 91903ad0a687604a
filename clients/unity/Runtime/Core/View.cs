using System;
using System.Collections.Generic;
using System.Linq;
using Lanyard.Views;

namespace Lanyard
{
    /// <summary>
    /// The player's copy of one of the game's views. Each update makes a new <see cref="Value"/> that may share parts
    /// with the last, so do not change it. A new watcher is first told of what is already there.
    /// </summary>
    /// <example><code>
    /// View&lt;Dungeon&gt; dungeon = client.View&lt;Dungeon&gt;();
    /// dungeon.WatchMap(d => d.Heroes, added: Spawn, changed: (id, hero, before) => Move(id, hero), removed: Despawn);
    /// </code></example>
    public sealed class View<T> where T : class
    {
        private readonly EventQueue events;
        private readonly List<Watcher> watchers = new List<Watcher>();

        internal View(EventQueue events)
        {
            this.events = events;
        }

        /// <summary>Something in the view has changed, and its watchers have been told. It gives null if the view is gone.</summary>
        public event Action<T> Updated;

        /// <summary>The latest copy, or null while the player does not have this view.</summary>
        public T Value { get; private set; }

        /// <summary>Reports a part's new value and its last, when the view arrives and whenever the part differs.</summary>
        public IDisposable Watch<TPart>(Func<T, TPart> select, Action<TPart, TPart> changed)
        {
            bool seen = false;
            TPart last = default(TPart);
            return Add((view, report) =>
            {
                TPart before = last;
                TPart now = last = view == null ? default(TPart) : select(view);
                if (view != null && !(seen && PlainData.Same(before, now)))
                {
                    report(() => changed(now, before));
                }
                seen = view != null;
            });
        }

        /// <summary>Reports a map's entries by key. <paramref name="changed"/> gets the new value and then the last.</summary>
        public IDisposable WatchMap<TKey, TItem>(
            Func<T, IDictionary<TKey, TItem>> select,
            Action<TKey, TItem> added = null,
            Action<TKey, TItem, TItem> changed = null,
            Action<TKey, TItem> removed = null)
        {
            IDictionary<TKey, TItem> empty = new Dictionary<TKey, TItem>();
            IDictionary<TKey, TItem> last = empty;
            return Add((view, report) =>
            {
                IDictionary<TKey, TItem> before = last;
                last = (view == null ? null : select(view)) ?? empty;
                if (before != last)
                {
                    Compare(before, last, new EntryHandlers<TKey, TItem>(report, added, changed, removed));
                }
            });
        }

        /// <summary>Reports a list's items by a key of theirs, such as an id, wherever in the list they are.</summary>
        public IDisposable WatchList<TKey, TItem>(
            Func<T, IList<TItem>> select,
            Func<TItem, TKey> key,
            Action<TKey, TItem> added = null,
            Action<TKey, TItem, TItem> changed = null,
            Action<TKey, TItem> removed = null)
        {
            return WatchMap(Keyed(select, (item, _) => key(item)), added, changed, removed);
        }

        /// <summary>Reports a list's items by their index.</summary>
        public IDisposable WatchList<TItem>(
            Func<T, IList<TItem>> select,
            Action<int, TItem> added = null,
            Action<int, TItem, TItem> changed = null,
            Action<int, TItem> removed = null)
        {
            return WatchMap(Keyed(select, (_, index) => index), added, changed, removed);
        }

        internal void Show(T value)
        {
            if (!PlainData.Same(Value, value))
            {
                Value = value;
                watchers.ToList().ForEach(watcher => events.Guard(watcher.Look));
                events.Add(() => events.Raise(Updated, value));
            }
        }

        private IDisposable Add(Action<T, Action<Action>> look)
        {
            var watcher = new Watcher(this, look);
            watcher.Look();
            watchers.Add(watcher);
            return watcher;
        }

        private static Func<T, IDictionary<TKey, TItem>> Keyed<TKey, TItem>(Func<T, IList<TItem>> select, Func<TItem, int, TKey> key)
        {
            IList<TItem> list = null;
            Dictionary<TKey, TItem> map = null;
            return view =>
            {
                IList<TItem> now = select(view);
                if (now != list)
                {
                    var keyed = new Dictionary<TKey, TItem>(now?.Count ?? 0);
                    for (int at = 0; at < now?.Count; at++)
                    {
                        keyed[key(now[at], at)] = now[at];
                    }
                    list = now;
                    map = keyed;
                }
                return map;
            };
        }

        private static void Compare<TKey, TItem>(IDictionary<TKey, TItem> before, IDictionary<TKey, TItem> now, EntryHandlers<TKey, TItem> report)
        {
            foreach (KeyValuePair<TKey, TItem> entry in before)
            {
                if (!now.ContainsKey(entry.Key))
                {
                    report.Removed(entry.Key, entry.Value);
                }
            }
            foreach (KeyValuePair<TKey, TItem> entry in now)
            {
                if (!before.TryGetValue(entry.Key, out TItem old))
                {
                    report.Added(entry.Key, entry.Value);
                }
                else if (!PlainData.Same(old, entry.Value))
                {
                    report.Changed(entry.Key, entry.Value, old);
                }
            }
        }

        // Apart from Compare, whose loops would otherwise allocate a closure for every entry, changed or not.
        private sealed class EntryHandlers<TKey, TItem>
        {
            public readonly Action<TKey, TItem> Added;
            public readonly Action<TKey, TItem, TItem> Changed;
            public readonly Action<TKey, TItem> Removed;

            public EntryHandlers(Action<Action> report, Action<TKey, TItem> added, Action<TKey, TItem, TItem> changed, Action<TKey, TItem> removed)
            {
                Added = (key, item) => report(() => added?.Invoke(key, item));
                Changed = (key, item, before) => report(() => changed?.Invoke(key, item, before));
                Removed = (key, item) => report(() => removed?.Invoke(key, item));
            }
        }

        private sealed class Watcher : IDisposable
        {
            private readonly View<T> view;
            private readonly Action<T, Action<Action>> look;
            private bool disposed;

            public Watcher(View<T> view, Action<T, Action<Action>> look)
            {
                this.view = view;
                this.look = look;
            }

            public void Look() => look(view.Value, handler => view.events.Add(() => (disposed ? null : handler)?.Invoke()));

            public void Dispose()
            {
                disposed = true;
                view.watchers.Remove(this);
            }
        }
    }
}
