namespace Lanyard
{
    /// <summary>Where a <see cref="LanyardClient"/> stands.</summary>
    public enum ClientState
    {
        Disconnected,

        /// <summary>Connecting and logging in.</summary>
        Connecting,

        LoggedIn,

        /// <summary>The connection was lost, and the client is trying to get the player's place back.</summary>
        Resuming,
    }
}
