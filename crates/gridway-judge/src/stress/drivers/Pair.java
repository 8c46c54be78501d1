package gridway;

import java.util.AbstractMap;

/** What LeetCode offers as javafx.util.Pair. A solution's own Pair hides it. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    public Pair(K key, V value) {
        super(key, value);
    }
}
