using UnityEngine;

namespace Lanyard
{
    /// <summary>Makes the version in Unity's player settings the default of <see cref="LanyardClient.Build"/>.</summary>
    internal static class UnityBuild
    {
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void Name() => LanyardClient.DefaultBuild = Application.version;
    }
}
