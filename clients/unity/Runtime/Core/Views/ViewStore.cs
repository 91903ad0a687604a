using System;
using System.Collections.Generic;
using System.Linq;
using Lanyard.Framings;

namespace Lanyard.Views
{
    /// <summary>Every view in its encoded form, whether or not the game has asked for it yet.</summary>
    internal sealed class ViewStore
    {
        private readonly Dictionary<int, Slot> slots = new Dictionary<int, Slot>();
        private readonly Dictionary<Type, object> typed = new Dictionary<Type, object>();
        private readonly EventQueue events;

        public ViewStore(EventQueue events)
        {
            this.events = events;
        }

        public View<T> Of<T>(Serializer.Entry type) where T : class
        {
            if (!typed.ContainsKey(typeof(T)))
            {
                var view = new View<T>(events);
                Action<Frame> show = copy => events.Guard(() => view.Show(copy == null ? null : (T)type.Decode(copy)));
                Slot slot = SlotOf(type.Id);
                show(slot.Copy);
                slot.Show += show;
                typed[typeof(T)] = view;
            }
            return (View<T>)typed[typeof(T)];
        }

        public void Update(Frame update)
        {
            Slot slot = SlotOf(update.Int("view", 1));
            if (update.Has("part", 4))
            {
                AddPart(slot.Parts, update);
            }
            else if (!update.Has("patch", 3))
            {
                slot.Set(update.Children("whole", 2).LastOrDefault());
            }
            else if (slot.IsCurrent)
            {
                slot.Set(slot.Copy.Patched(update));
            }
        }

        /// <summary>After a drop, a patch may build on one that was lost.</summary>
        public void AwaitWholeViews()
        {
            foreach (Slot slot in slots.Values)
            {
                slot.IsCurrent = false;
                slot.Parts.Clear();
            }
        }

        public void Clear()
        {
            foreach (Slot slot in slots.Values.ToList())
            {
                slot.Parts.Clear();
                slot.Set(null);
            }
        }

        private void AddPart(List<Frame> parts, Frame part)
        {
            int index = part.Int("index", 5);
            if (index != parts.Count)
            {
                parts.Clear();
            }
            // If parts are missing, a drop lost them, and the server will resend the whole view.
            if (index == parts.Count)
            {
                parts.Add(part);
            }
            if (parts.Count == part.Int("count", 6))
            {
                Frame whole = part.Joined(parts);
                parts.Clear();
                Update(whole);
            }
        }

        private Slot SlotOf(int id) => slots.TryGetValue(id, out Slot slot) ? slot : slots[id] = new Slot();

        private sealed class Slot
        {
            public readonly List<Frame> Parts = new List<Frame>();
            public Frame Copy;
            public bool IsCurrent;
            public Action<Frame> Show;

            public void Set(Frame copy)
            {
                Copy = copy;
                IsCurrent = copy != null;
                copy?.Json.ShareWhatIsRead();
                Show?.Invoke(copy);
            }
        }
    }
}
