package dev.lanyard.engine.replay;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.lanyard.admin.ProblemException;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a value must meet, such as {@code < 0} or {@code = open}. Only numbers are less or greater than others. */
record ValueCondition(String operator, String operand) {
    private static final Pattern FORM = Pattern.compile("\\s*(<=|>=|!=|==|<|>|=)\\s*(\\S.*?)\\s*");

    /** Null for blank text. */
    static @Nullable ValueCondition parse(String text) {
        if (text.isBlank()) {
            return null;
        }
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || (parts.group(1).matches("[<>].*") && number(parts.group(2)) == null)) {
            throw new ProblemException(
                    "\"" + text.strip() + "\" is not a condition.",
                    "Write <, <=, > or >= and a number, or = or != and a number or a text.");
        }
        return new ValueCondition(parts.group(1), parts.group(2));
    }

    boolean isMetBy(@Nullable String json) {
        if (json == null) {
            return false;
        }
        BigDecimal value = number(json);
        BigDecimal limit = number(operand);
        boolean numbers = value != null && limit != null;
        int order = value != null && limit != null
                ? value.compareTo(limit)
                : json.equals(operand) || json.equals(TextNode.valueOf(operand).toString()) ? 0 : 1;
        return switch (operator) {
            case "<" -> numbers && order < 0;
            case "<=" -> numbers && order <= 0;
            case ">" -> numbers && order > 0;
            case ">=" -> numbers && order >= 0;
            case "!=" -> order != 0;
            default -> order == 0;
        };
    }

    private static @Nullable BigDecimal number(String text) {
        try {
            return new BigDecimal(text);
        } catch (NumberFormatException notOne) {
            return null;
        }
    }
}
