package dev.lanyard.engine.tables;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.Normalizer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file's numbers. Whether 1.234 is about one or about a thousand depends on the locale that saved it, so the
 * decimal mark is taken from the file's other numbers. Where they do not tell, such a number is an error.
 */
final class Numbers {
    private static final Pattern WITH_POINT = pattern("\\.", ",");
    private static final Pattern WITH_COMMA = pattern(",", "\\.");
    private static final int MAX_LENGTH = 100;

    /** A spreadsheet shows a long number as 1.23457E+15, and saves just that. */
    private static final Pattern SHORTENED = Pattern.compile(".*[.,]\\d+[eE]\\+(1[1-9]|[2-9]\\d)");

    private final char separator;
    private boolean points;
    private boolean commas;

    private Numbers(char separator) {
        this.separator = separator;
    }

    /** Groups have three digits, or in India two before the last. */
    private static Pattern pattern(String mark, String grouping) {
        String group = "[" + grouping + " ']";
        return Pattern.compile("[+-]?(?:\\d*|[1-9]\\d{0,2}(?:" + group + "\\d{3})+|[1-9]\\d?(?:" + group + "\\d{2})+"
                + group + "\\d{3})(?:" + mark + "\\d*)?(?:[eE][+-]?\\d{1,3})?");
    }

    static Numbers among(char separator, Stream<String> cells) {
        Numbers numbers = new Numbers(separator);
        cells.forEach(cell -> {
            boolean point = parse(cell, true) != null;
            boolean comma = parse(cell, false) != null;
            numbers.points |= point && !comma;
            numbers.commas |= comma && !point;
        });
        return numbers;
    }

    BigDecimal fraction(String text) {
        return read(text, false);
    }

    BigInteger whole(String text) {
        BigDecimal value = read(text, true);
        if (!isWhole(value)) {
            throw new IllegalArgumentException(Cells.quote(text) + " is not a whole number.");
        } else if (SHORTENED.matcher(text).matches()) {
            throw new IllegalArgumentException(
                    Cells.quote(text) + " has lost digits. Give the column a format that shows them all.");
        }
        return value.toBigInteger();
    }

    private BigDecimal read(String text, boolean whole) {
        BigDecimal point = parse(text, true);
        BigDecimal comma = parse(text, false);
        if (point == null && comma == null) {
            throw new IllegalArgumentException(Cells.quote(text) + " is not a number. Leave out currencies and units.");
        } else if (point == null || comma == null || point.compareTo(comma) == 0) {
            return point != null ? point : requireNonNull(comma);
        } else if (points != commas) {
            return points ? point : comma;
        } else if (whole && isWhole(point) != isWhole(comma) && separator == (isWhole(point) ? ',' : ';')) {
            return isWhole(point) ? point : comma;
        } else if (!whole && !points && separator == ',' && !text.contains(",")) {
            // Plain CSV, as programs write it.
            return point;
        }
        throw new IllegalArgumentException(
                Cells.quote(text) + " could be " + point.stripTrailingZeros().toPlainString() + " or "
                        + comma.stripTrailingZeros().toPlainString()
                        + ". Write it without a thousands separator, or with another number of decimals.");
    }

    private static boolean isWhole(BigDecimal value) {
        return value.stripTrailingZeros().scale() <= 0;
    }

    /** Null if it is no number with this decimal mark. */
    private static @Nullable BigDecimal parse(String text, boolean point) {
        if (text.length() > MAX_LENGTH) {
            return null;
        }
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC)
                .replace('\u2212', '-')
                .replace('\u2019', '\'');
        boolean percent = plain.endsWith("%");
        plain = percent ? plain.substring(0, plain.length() - 1).strip() : plain;
        if (!(point ? WITH_POINT : WITH_COMMA).matcher(plain).matches()) {
            return null;
        }
        try {
            BigDecimal value = new BigDecimal(
                    plain.replaceAll(point ? "[, ']" : "[. ']", "").replace(',', '.'));
            return percent ? value.movePointLeft(2) : value;
        } catch (NumberFormatException noDigits) {
            return null;
        }
    }
}
