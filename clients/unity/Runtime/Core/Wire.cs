namespace Lanyard
{
    /// <summary>The framework's message ids and the protocol's limits.</summary>
    internal static class Wire
    {
        public const int Bug = -3;
        public const int Characters = -2;
        public const int Notice = -1;
        public const int Heartbeat = 0;
        public const int Login = 1;
        public const int FirstGameId = 2;
        public const int DefaultPort = 19621;
        public const int MaxMessageBytes = 1 << 20;
        public const string ClosedByServer = "The server closed the connection.";
    }
}
