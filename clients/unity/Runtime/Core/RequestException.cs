using System;

namespace Lanyard
{
    /// <summary>An awaited request was refused, or got no answer.</summary>
    public sealed class RequestException : Exception
    {
        internal RequestException(Notice why) : base(why.ToString())
        {
            Code = why.Code;
            Reason = why.Reason;
        }

        /// <summary>One of <see cref="Codes"/>, or one of the game's.</summary>
        public int Code { get; }

        /// <summary>A sentence that can be shown to the player.</summary>
        public string Reason { get; }
    }
}
