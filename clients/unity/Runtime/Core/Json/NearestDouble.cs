using System;
using System.Collections.Generic;
using System.Globalization;

namespace Lanyard.Json
{
    /// <summary>Corrects Mono's parser, which now and then gives the double next to the nearest.</summary>
    internal static class NearestDouble
    {
        private const long Infinity = 0x7ffL << 52;
        private const int MaxExponent = 400;

        /// <summary>Takes a number's text, and what the runtime made of it. More digits than the server writes are left to the runtime.</summary>
        public static double To(string text, double parsed)
        {
            if (!TrySplit(text, out ulong digits, out int tens))
            {
                return parsed;
            }
            long bits = BitConverter.DoubleToInt64Bits(parsed) & long.MaxValue;
            while (bits < Infinity && RoundsAbove(bits, digits, tens))
            {
                bits++;
            }
            while (bits > 0 && !RoundsAbove(bits - 1, digits, tens))
            {
                bits--;
            }
            return BitConverter.Int64BitsToDouble(text[0] == '-' ? bits | long.MinValue : bits);
        }

        private static bool TrySplit(string text, out ulong digits, out int tens)
        {
            digits = 0;
            tens = 0;
            bool inFraction = false;
            for (int at = text[0] == '-' ? 1 : 0; at < text.Length; at++)
            {
                char next = text[at];
                if (next == '.')
                {
                    inFraction = true;
                }
                else if (next >= '0' && next <= '9' && digits < ulong.MaxValue / 10)
                {
                    digits = digits * 10 + (ulong)(next - '0');
                    tens -= inFraction ? 1 : 0;
                }
                else if ((next == 'E' || next == 'e')
                    && short.TryParse(text.Substring(at + 1), NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out short exponent))
                {
                    tens += exponent;
                    break;
                }
                else
                {
                    return false;
                }
            }
            return Math.Abs(tens) <= MaxExponent;
        }

        /// <summary>Compares the number exactly with the midpoint between a double and the next. A tie goes to the even one.</summary>
        private static bool RoundsAbove(long bits, ulong digits, int tens)
        {
            int exponent = (int)(bits >> 52);
            ulong mantissa = (ulong)(bits & ((1L << 52) - 1)) | (exponent > 0 ? 1UL << 52 : 0);
            int twos = Math.Max(exponent, 1) - 1076 - tens;
            List<uint> number = Product(digits, tens, -twos);
            List<uint> midpoint = Product(2 * mantissa + 1, -tens, twos);
            for (int i = Math.Max(number.Count, midpoint.Count) - 1; i >= 0; i--)
            {
                uint left = i < number.Count ? number[i] : 0;
                uint right = i < midpoint.Count ? midpoint[i] : 0;
                if (left != right)
                {
                    return left > right;
                }
            }
            return (bits & 1) == 1;
        }

        /// <summary>The value times both powers, where they are positive, lowest word first. BigInteger would need another assembly.</summary>
        private static List<uint> Product(ulong value, int fives, int twos)
        {
            var words = new List<uint>(4) { (uint)value, (uint)(value >> 32) };
            while (fives > 0 || twos > 0)
            {
                ulong factor = 1;
                for (; fives > 0 && factor <= uint.MaxValue / 5; fives--)
                {
                    factor *= 5;
                }
                for (; twos > 0 && factor <= uint.MaxValue / 2; twos--)
                {
                    factor *= 2;
                }
                ulong carry = 0;
                for (int i = 0; i < words.Count; i++)
                {
                    carry += words[i] * factor;
                    words[i] = (uint)carry;
                    carry >>= 32;
                }
                if (carry > 0)
                {
                    words.Add((uint)carry);
                }
            }
            return words;
        }
    }
}
