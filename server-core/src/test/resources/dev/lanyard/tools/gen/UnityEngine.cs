// As much of Unity as the tutorial and the generated vectors touch.
namespace UnityEngine
{
    public struct Vector2Int
    {
        public Vector2Int(int x, int y) { this.x = x; this.y = y; }
        public int x { get; }
        public int y { get; }
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public override string ToString() => System.FormattableString.Invariant($"({x}, {y}, {z})");
    }

    public struct Vector4
    {
        public float x, y, z, w;
        public Vector4(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
    }

    public class Transform
    {
        public Vector3 position;
    }

    public class MonoBehaviour
    {
        public readonly Transform transform = new Transform();
    }

    public static class Debug
    {
        public static string Last;
        public static void Log(object line) => Last = line.ToString();
    }
}
