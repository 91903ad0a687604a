using System.Collections.Generic;

namespace Lanyard.Json
{
    /// <summary>
    /// Numbers the constants that enums have gained since this build's messages were generated. Each is negative, so it
    /// equals no constant that the build knows, and it is sent back under its name.
    /// </summary>
    public static class UnknownConstants
    {
        private static readonly List<string> Names = new List<string>();

        public static int NumberOf(string name)
        {
            lock (Names)
            {
                if (!Names.Contains(name))
                {
                    Names.Add(name);
                }
                return ~Names.IndexOf(name);
            }
        }

        /// <summary>The constant's name on the server, or null if the number stands for none.</summary>
        public static string NameOf(int number)
        {
            lock (Names)
            {
                return number < 0 && ~number < Names.Count ? Names[~number] : null;
            }
        }
    }
}
