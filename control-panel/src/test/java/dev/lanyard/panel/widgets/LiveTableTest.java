package dev.lanyard.panel.widgets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.panel.Toolkit;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Scene;
import javafx.scene.control.TableColumn;
import javafx.scene.control.skin.VirtualFlow;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LiveTableTest {
    record Score(int id, int points) {}

    private final ObjectProperty<List<Score>> rows = new SimpleObjectProperty<>(scores(id -> id));
    private LiveTable<Score> table;

    @BeforeEach
    void showTwoThousandRowsWithTheBestFirst() {
        Toolkit.require();
        Toolkit.run(() -> {
            table = new LiveTable<>(rows, Score::id, new SimpleStringProperty(""));
            TableColumn<Score, Score> points = table.count("Points", 100, Score::points);
            points.setSortType(TableColumn.SortType.DESCENDING);
            new Scene(table, 300, 300).getRoot().applyCss();
            table.getSortOrder().add(points);
            table.layout();
        });
    }

    @Test
    void theOrderTheSelectionAndTheScrollPositionSurviveAnUpdate() {
        Toolkit.run(() -> {
            assertThat(table.getItems().get(0)).isEqualTo(new Score(1999, 1999));
            table.getSelectionModel().select(new Score(5, 5));
            table.scrollTo(700);
            table.layout();

            rows.set(scores(id -> 5000 - id));
            table.layout();
            assertThat(table.getItems().get(0)).isEqualTo(new Score(0, 5000));
            assertThat(table.chosen().get()).contains(new Score(5, 4995));
            assertThat(table.getSelectionModel().getSelectedIndex()).isEqualTo(5);
            assertThat(((VirtualFlow<?>) table.lookup(".virtual-flow"))
                            .getFirstVisibleCell()
                            .getIndex())
                    .isEqualTo(700);
        });
    }

    @Test
    void whenTheSelectedRowGoesItsNeighbourIsNotSelected() {
        Toolkit.run(() -> {
            table.getSelectionModel().select(new Score(5, 5));
            rows.set(rows.get().stream().filter(score -> score.id() != 5).toList());
            assertThat(table.chosen().get()).isEmpty();
            assertThat(table.getSelectionModel().getSelectedItems()).isEmpty();
        });
    }

    private static List<Score> scores(IntUnaryOperator points) {
        return IntStream.range(0, 2000)
                .mapToObj(id -> new Score(id, points.applyAsInt(id)))
                .toList();
    }
}
