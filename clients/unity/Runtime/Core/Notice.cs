namespace Lanyard
{
    /// <summary>A notice from the server, its refusal of a request, or the reason why a connection ended.</summary>
    public sealed class Notice
    {
        internal Notice(int code, string reason, int requestId = Wire.Notice)
        {
            Code = code;
            Reason = reason;
            RequestId = requestId;
        }

        /// <summary>One of <see cref="Codes"/>, or one of the game's.</summary>
        public int Code { get; }

        /// <summary>A sentence that can be shown to the player.</summary>
        public string Reason { get; }

        /// <summary>The message id of the request that was refused, or -1.</summary>
        public int RequestId { get; }

        public override string ToString() => Reason + " (" + Code + ")";
    }
}
