using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Lanyard.Framings;

namespace Lanyard
{
    /// <summary>The requests that wait for an answer, by their calls' ids.</summary>
    internal sealed class Calls
    {
        private static readonly TimeSpan LongGap = TimeSpan.FromSeconds(1);

        private readonly Dictionary<int, Call> open = new Dictionary<int, Call>();
        private readonly EventQueue events;
        private int lastId = Wire.LastCall;
        private int? replyComesFor;
        private TimeSpan lastCheck;

        public Calls(EventQueue events)
        {
            this.events = events;
        }

        public int NextId() => lastId = lastId == Wire.LastCall ? Wire.FirstCall : lastId - 1;

        /// <summary>Waits for an answer. <paramref name="result"/> gets the reply, or null if none is expected.</summary>
        public Task<T> Open<T>(int id, int requestId, int? replyId, TimeSpan timeout, Func<Frame, T> result)
        {
            // Its continuations run where it is completed, so no thread is involved.
            var outcome = new TaskCompletionSource<T>();
            open[id] = new Call
            {
                RequestId = requestId,
                ReplyId = replyId,
                Timeout = timeout,
                Since = Clock.Now,
                Succeed = reply => Complete(outcome, result, reply),
                Fail = why => outcome.SetException(new RequestException(why)),
            };
            return outcome.Task;
        }

        public void Answer(int id, bool hasReply)
        {
            replyComesFor = hasReply ? id : (int?)null;
            if (!open.TryGetValue(id, out Call call))
            {
                return;
            }
            if (call.ReplyId == null)
            {
                Succeed(id, null);
            }
            else if (!hasReply)
            {
                Fail(id, NoReply(call, "no reply"));
            }
        }

        /// <summary>Whether this message of the game's is the reply that a caller waits for.</summary>
        public bool TakeReply(Frame frame)
        {
            int? id = replyComesFor;
            replyComesFor = null;
            if (id == null || !open.TryGetValue(id.Value, out Call call))
            {
                return false;
            }
            if (frame.Id != call.ReplyId)
            {
                Fail(id.Value, NoReply(call, "message " + frame.Id));
                return false;
            }
            Succeed(id.Value, frame);
            return true;
        }

        /// <summary>Returns false if nobody waits for this call.</summary>
        public bool Fail(int id, Notice why)
        {
            if (!open.TryGetValue(id, out Call call))
            {
                return false;
            }
            open.Remove(id);
            ClientLog.Add("Lanyard: request " + call.RequestId + " failed: " + why);
            events.Add(() => call.Fail(why));
            return true;
        }

        public void FailAll(Notice why)
        {
            replyComesFor = null;
            open.Keys.ToList().ForEach(id => Fail(id, why));
        }

        public void RestartTimeouts()
        {
            foreach (Call call in open.Values)
            {
                call.Since = Clock.Now;
            }
        }

        public void Expire(TimeSpan now)
        {
            // This runs every frame, so it allocates only for a call that is overdue.
            List<int> overdue = null;
            foreach (KeyValuePair<int, Call> call in open)
            {
                // This process may have been stopped, with the answer on its way or the server stopped too.
                if (now - lastCheck > LongGap && now - call.Value.Since > LongGap && !call.Value.Restarted)
                {
                    call.Value.Restarted = true;
                    call.Value.Since = now;
                }
                else if (now - call.Value.Since >= call.Value.Timeout)
                {
                    (overdue = overdue ?? new List<int>()).Add(call.Key);
                }
            }
            lastCheck = now;
            overdue?.ForEach(id => Fail(id, new Notice(Codes.NoAnswer, "The game did not answer in time.")));
        }

        private void Succeed(int id, Frame reply)
        {
            Call call = open[id];
            open.Remove(id);
            events.Add(() => call.Succeed(reply));
        }

        private static void Complete<T>(TaskCompletionSource<T> outcome, Func<Frame, T> result, Frame reply)
        {
            try
            {
                outcome.SetResult(result(reply));
            }
            catch (Exception unreadable)
            {
                outcome.SetException(unreadable);
            }
        }

        private static Notice NoReply(Call call, string instead) => new Notice(
            Codes.NoReply,
            "Request " + call.RequestId + " was answered with " + instead + ". Its handler has to call player.reply with message " + call.ReplyId + ".");

        private sealed class Call
        {
            public int RequestId;
            public int? ReplyId;
            public TimeSpan Timeout;
            public TimeSpan Since;
            public bool Restarted;
            public Action<Frame> Succeed;
            public Action<Notice> Fail;
        }
    }
}
