using UnityEngine;

namespace Lanyard
{
    /// <summary>Copies Unity's log into the <see cref="ClientLog"/>, from the moment that the game starts.</summary>
    internal static class UnityLog
    {
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void Listen()
        {
            // With domain reloading off, the editor still has the last run's subscription.
            Application.logMessageReceivedThreaded -= Copy;
            Application.logMessageReceivedThreaded += Copy;
        }

        private static void Copy(string message, string stackTrace, LogType type)
        {
            string line = type == LogType.Log ? message : type + ": " + message;
            ClientLog.Add(type == LogType.Log || type == LogType.Warning ? line : (line + "\n" + stackTrace).TrimEnd());
        }
    }
}
