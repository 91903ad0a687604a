#if UNITY_WEBGL && !UNITY_EDITOR
using System;
using System.Runtime.InteropServices;

namespace Lanyard.Transports
{
    /// <summary>The browser's WebSocket, through Lanyard.jslib. WebGL has no threads and no sockets.</summary>
    internal sealed class BrowserTransport : ITransport
    {
        private static readonly string[] Failures =
        {
            null,
            "Cannot connect. The browser's console says why.",
            "The connection was lost.",
            Route.Overflow,
        };

        private readonly int handle;

        public BrowserTransport(Route route, TimeSpan keepAlive)
        {
            byte[] heartbeat = route.Framing.Request(Wire.Heartbeat);
            handle = LanyardOpen(
                route.Url.AbsoluteUri,
                route.Framing.IsText ? 1 : 0,
                heartbeat,
                heartbeat.Length,
                (int)keepAlive.TotalMilliseconds,
                Route.MaxIncomingBytes,
                Route.MaxOutgoingBytes);
        }

        public string Failure => Failures[LanyardFailure(handle)];

        public bool Send(byte[] message) => LanyardSend(handle, message, message.Length) != 0;

        public bool TryReceive(out byte[] message, out TimeSpan arrived)
        {
            int length = LanyardNextLength(handle);
            message = length < 0 ? null : new byte[length];
            double waitedMillis = length < 0 ? 0 : LanyardTake(handle, message);
            arrived = Clock.Now - TimeSpan.FromTicks((long)(waitedMillis * TimeSpan.TicksPerMillisecond));
            return message != null;
        }

        // A browser always sends what it has been given before it closes.
        public void Close(bool flush) => LanyardClose(handle);

        [DllImport("__Internal")]
        private static extern int LanyardOpen(string url, int text, byte[] beat, int beatLength, int beatMillis, int maxIn, int maxOut);

        [DllImport("__Internal")]
        private static extern int LanyardSend(int handle, byte[] message, int length);

        [DllImport("__Internal")]
        private static extern int LanyardNextLength(int handle);

        [DllImport("__Internal")]
        private static extern double LanyardTake(int handle, [Out] byte[] message);

        [DllImport("__Internal")]
        private static extern int LanyardFailure(int handle);

        [DllImport("__Internal")]
        private static extern void LanyardClose(int handle);
    }
}
#endif
