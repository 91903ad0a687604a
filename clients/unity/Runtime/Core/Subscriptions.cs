using System;
using System.Collections.Generic;
using System.Linq;
using Lanyard.Framings;

namespace Lanyard
{
    /// <summary>The game's handlers, by message id.</summary>
    internal sealed class Subscriptions
    {
        // An array is replaced and never changed, so that a handler may subscribe and unsubscribe.
        private readonly Dictionary<int, Subscription[]> byId = new Dictionary<int, Subscription[]>();

        public IDisposable Add(Serializer.Entry type, Action<object> handler)
        {
            var subscription = new Subscription { Owner = this, Type = type, Handler = handler };
            byId[type.Id] = Of(type.Id).Concat(new[] { subscription }).ToArray();
            return subscription;
        }

        public void Deliver(Frame frame, EventQueue events)
        {
            foreach (Subscription subscription in Of(frame.Id))
            {
                try
                {
                    subscription.Handler?.Invoke(subscription.Type.Decode(frame));
                }
                catch (Exception failure)
                {
                    events.Keep(failure);
                }
            }
        }

        private Subscription[] Of(int id) => byId.TryGetValue(id, out Subscription[] all) ? all : Array.Empty<Subscription>();

        private sealed class Subscription : IDisposable
        {
            public Subscriptions Owner;
            public Serializer.Entry Type;
            public Action<object> Handler;

            public void Dispose()
            {
                Handler = null;
                Owner.byId[Type.Id] = Owner.Of(Type.Id).Where(other => other != this).ToArray();
            }
        }
    }
}
